import FoundationEssentials
import Glibc
import Platform
import ReadoutCore
import Testing

@Suite struct MailTests {
    private static let year = "--from 2025-01-01 --to 2026-01-01"
    private let site: Site

    init() throws {
        site = try Site()
        try site.load("flat", "flat,account", "1,Ann", "2,Čeněk", "3,Dana")
        try site.load("cost", "item,first_day,last_day,amount,key", "Lift,2025-01-01,2025-12-31,300,equal")
        try site.load("account", "account,email,language", "Ann,ann@example.org,", "Čeněk,cenek@example.org,cs")
        try tool(
            "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-subj",
            "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", site.folder / "key.pem", "-out",
            site.folder / "certificate.pem")
    }

    /// `told` is what the settings say of its encryption.
    private func server(_ encryption: String = "starttls", told: String? = nil, trusted: Bool = true) throws -> Process
    {
        let script = Site.project / "Tests/CommandTests/Fixtures/mail_server.py"
        let server = try Process(["/usr/bin/python3", script, FilePath(encryption), site.folder])
        let port = try server.expect("listening on").filter(\.isNumber)
        try site.configure(
            """
            billing.sender = "Správa \\"U Mlýna\\", s.r.o.\\nBrno"
            web = { listen = '8080', link = 'https://meters.example.org/' }
            \(mailSettings(port: port, encryption: told ?? encryption))
            \(trusted ? "ca_file = '\(site.folder / "certificate.pem")'" : "")
            """)
        return server
    }

    private func received() throws -> [JSON] {
        let file = site.folder / "received.jsonl"
        return file.exists ? try JSON.lines(file.contents) : []
    }

    private func states(_ options: String = "") throws -> [String?] {
        try JSON.lines(site.attempt("send statements \(Self.year) --json \(options)").output).texts("state")
    }

    @Test(arguments: ["starttls", "tls"])
    func eachClosedStatementIsSentOnceAndOnlyWhenAsked(encryption: String) throws {
        let server = try server(encryption)
        defer { withExtendedLifetime(server) {} }
        #expect(try site.refusal("send statements \(Self.year) --yes").contains("close the period first"))
        try site.run("period close \(Self.year)")
        #expect(try states() == ["ready", "ready", "no-address"] && received().isEmpty)
        #expect(try states("--yes --dry-run") == ["ready", "ready", "no-address"] && received().isEmpty)
        #expect(try states("--yes") == ["sent", "sent", "no-address"])
        try site.run("account rename Ann Anna")
        #expect(try states("--yes") == ["sent-before", "sent-before", "no-address"])

        let mails = try received()
        #expect(mails.texts("to") == ["[\"ann@example.org\"]", "[\"cenek@example.org\"]"])
        #expect(mails[1].text("subject")?.hasPrefix("Vyúčtování 1.") == true)
        #expect(mails[0].text("from") == "\"Správa \\\"U Mlýna\\\", s.r.o.\" <office@example.org>")
        #expect(mails[0].text("text")?.contains("To pay: 100.00") == true)
        let pdf = try site.text(ofPDF: "cenek@example.org-vyuctovani_2025-01-01_2025-12-31.pdf")
        #expect(pdf.contains("Čeněk") && !pdf.contains("Ann"))
        #expect(try states("--yes --again --account Anna") == ["sent"] && received().count == 3)
    }

    @Test func nothingGoesOutWithoutTheEncryptionThatWasAskedFor() throws {
        try site.run("period close \(Self.year)")
        for (encryption, trusted) in [("none", true), ("starttls", false)] {
            let server = try server(encryption, told: "starttls", trusted: trusted)
            #expect(try states("--yes") == ["failed"] && states() == ["ready", "ready", "no-address"])
            withExtendedLifetime(server) {}
        }
        #expect(try received().isEmpty)
        try site.configure("mail = { host = 'smtp.example.org', from = 'a@example.org', encryption = 'none' }")
        #expect(try site.refusal("cost list").contains("only for a server on this machine"))
    }

    @Test func aRefusedMailIsTriedAgainButOneThatMayHaveGoneIsNot() throws {
        let server = try server()
        try site.run("period close \(Self.year)")
        try site.load(
            "account", "account,email", "Ann,gone@example.org", "Čeněk,cut@example.org", "Dana,slow@example.org")
        #expect(try states("--yes") == ["failed", "unsure"])
        let sender = try site.start(["send", "statements", "--from", "2025-01-01", "--to", "2026-01-01", "--yes"])
        try server.expect("got mail to slow@")
        _ = try sender.stop(with: SIGKILL)
        #expect(try states() == ["ready", "unsure", "unsure"] && received().count == 2)
        try site.run("account edit Ann --email", "ann@example.org\nBcc: x@example.org")
        #expect(try states("--yes") == ["bad-address", "unsure", "unsure"] && received().count == 2)
    }

    @Test func aLinkIsMailedToThoseWhoHaveMetersOncePerRound() throws {
        let server = try server()
        defer { withExtendedLifetime(server) {} }
        try site.load("meter", "id,flat", "a,1", "d,3")
        try site.run("account edit Dana --email gone@example.org")
        #expect(try site.refusal("send links --yes").contains("sent 1 of 2 mails"))
        #expect(try site.json("send links").texts("state") == ["sent-before", "ready"])
        #expect(try site.json("token list").texts("account") == ["Ann"])
        let text = try received()[0].text("text") ?? ""
        let secret = try #require(text.firstMatch(of: /https:\/\/meters\.example\.org\/#token=(\w+)/)).1
        #expect(
            try tool("sqlite3", site.home / "readout.db", "SELECT sha256 FROM tokens").trimmed
                == Data(secret.utf8).sha256)
    }
}
