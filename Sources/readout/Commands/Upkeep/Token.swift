import Operations
import Platform
import ReadoutCore

extension Command {
    static let tokenAdd = Command(
        name: "token add", operands: "NAME", summary: "Make a token that signs a person or camera in to the page",
        details: """
            A token is a long password. Copy it now, because readout cannot show it again. Decisions made with it are \
            recorded under its name. To turn the page on, set listen under [web] in readout.toml; `readout watch` \
            then serves it.
            """,
        options: [.uploadOnly, .account, .lastDay, .qrCode],
        examples: [
            "token add caretaker", "token add cellar-camera --upload-only",
            "token add novak --account Novak --until 2027-06-30",
        ]
    ) { invocation in
        guard !invocation.has(.uploadOnly) || !invocation.has(.account) else {
            throw UsageError("choose either --upload-only or --account")
        }
        let home = try invocation.home()
        var access: AccessToken.Access = invocation.has(.uploadOnly) ? .upload : .full
        if invocation.has(.account) { access = .account }
        let (token, secret) = try home.tokens.add(
            named: invocation.operands[0], access: access, account: invocation.text(.account),
            until: invocation.date(.lastDay),
            by: invocation.author)
        try Output.line(secret)
        if let lastDay = token.lastDay { Log.info("It works until \(lastDay).") }
        guard let web = home.settings.web else {
            return Log.info("The page is off; listen = \"127.0.0.1:8080\" under [web] in readout.toml turns it on.")
        }
        guard Terminal.showsOutput || invocation.has(.qrCode) else { return }
        let link = web.link + "#token=" + secret
        try Output.write(QRView.text(for: link))
        try Output.line("Scan this with a phone's camera, or open \(link)")
    }

    static let tokenList = Command(
        name: "token list", summary: "List the tokens by name", options: [.json], examples: ["token list"]
    ) { invocation in
        let home = try invocation.home()
        let tokens = try home.tokens.all()
        guard !invocation.has(.json) else { return try Output.json(tokens.map { $0.json(zone: home.zone) }) }
        if tokens.isEmpty { Log.info("There is no token yet; `readout token add NAME` makes one.") }
        let rows = tokens.map {
            [
                $0.name, $0.access.rawValue, home.zone.timestamp($0.createdAt).local, $0.createdBy, $0.account,
                $0.lastDay?.description,
            ]
        }
        try Table.print(
            ["NAME", "ACCESS", "MADE", "BY", "ACCOUNT", "UNTIL"], rows: rows.map { $0.map { Table.Cell($0) } })
    }

    static let tokenRevoke = Command(
        name: "token revoke", operands: "NAME", summary: "End a token, and sign out whoever uses it",
        examples: ["token revoke caretaker"]
    ) { invocation in
        try invocation.home().tokens.revoke(named: invocation.operands[0])
        try Output.line("Revoked the token \(invocation.operands[0])")
    }
}

extension Option {
    fileprivate static let uploadOnly = Option(
        "upload-only", nil, "Let it send photos and see what is due, and no more")
    fileprivate static let account = Option("account", "NAME", "Let it see only this account's meters and statements")
    fileprivate static let lastDay = Option(
        "until", "DATE", "Its last day; for an account's token, a year from now by default")
    fileprivate static let qrCode = Option(
        "qr", nil, "Print the QR code that signs in, also if the output is no terminal")
}
