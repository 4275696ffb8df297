import FoundationEssentials
import Platform
import ReadoutCore
import Testing

@Suite struct OfficeRouteTests {
    @Test func aPhotoMayComeAsAFormWithAnUnescapedOffset() throws {
        let server = try ServedSite(templates: ["water"], settings: "timezone = 'UTC'")
        try server.site.run("meter add flat-12 --template water")
        try tool("exiftool", "-all=", "-o", server.site.folder / "bare.jpg", Sample.water1.path)
        func send(_ query: String, _ fields: String...) throws -> JSON {
            let arguments =
                ["curl", "-sS", "-H", "Authorization: Bearer \(server.token)"] + fields.flatMap { ["-F", $0] }
            let address = "http://127.0.0.1:\(server.port)/api/photos\(query)"
            return try JSON(parsing: Process((arguments + [address]).map { FilePath($0) }).finish().success())
        }
        let photo = "photo=@\(server.site.folder)/bare.jpg"
        let record = try send("?taken_at=2026-01-05T08:15:00+01:00", "meter=flat-12", photo)
        #expect(record.reading == "483.507" && record.text("meter") == "flat-12")
        #expect(record.text("taken_at") == "2026-01-05T07:15:00+00:00")
        #expect(try record.text("sha256") == (server.site.folder / "bare.jpg").data.sha256)
        #expect(try send("", photo, photo).text("error")?.contains("exactly one file") == true)
    }

    @Test func anEntryThatIsSentTwiceIsStoredOnce() throws {
        let server = try ServedSite()
        try server.site.run("meter add a")
        let reading: JSON = ["meter": "a", "values": ["reading": "5,5"] as JSON, "time": "2026-01-01T10:00:00Z"]
        let replacement: JSON = [
            "closing": ["reading": "6"] as JSON, "opening": ["reading": "0"] as JSON, "time": "2026-02-01T10:00:00Z",
        ]
        #expect(try (1...2).map { _ in try server.post("/api/readings", reading).status } == [201, 200])
        #expect(
            try (1...2).map { _ in try server.post("/api/meters/meter-1/replacement", replacement).status } == [
                201, 200,
            ])
        #expect(try server.site.records().map(\.reading) == ["5.5", "6", "0"])
    }

    @Test func theSettingsComeBeforeWhatIsEnteredOnThePage() throws {
        let server = try ServedSite(settings: "billing.currency = 'EUR'")
        let saved = try server.post("/api/letterhead", ["currency": "USD", "sender": "Mill Lane"]).json
        #expect(["currency", "sender", "fixed"].map { saved.text($0) } == ["EUR", "Mill Lane", #"["currency"]"#])
    }

    @Test func theArchiveHoldsEachPDFAndTheWorkbook() throws {
        let server = try ServedSite()
        try server.site.load("meter", "id,account,tariff", "a,Žofie,t", "b,Missing,t")
        try server.site.load("tariff", "tariff,item,price,per", "t,Water,1,unit")
        try server.site.importReadings(of: "a", "2025-01-01,1", "2025-04-01,2")
        let archive = server.site.folder / "all.zip"
        try archive.overwrite(server.ask("GET /api/statements.zip?from=2025-01-01&to=2025-04-01").body)
        try tool("/usr/bin/python3", "-X", "utf8", "-m", "zipfile", "-e", archive, server.site.folder / "out")
        #expect(
            try (server.site.folder / "out").entries().map(\.text) == [
                "statements_2025-01-01_2025-03-31.xlsx", "Žofie_2025-01-01_2025-03-31.pdf",
            ])
        #expect(
            try server.ask("POST /api/periods?from=2025-01-01&to=2025-04-01").json.text("accounts") == #"["Missing"]"#)
    }

    @Test func theRoundBeginsWhenReadingsCountForItsDay() throws {
        let site = try Site(settings: "timezone = 'UTC'")
        try site.load("meter", "id,schedule", "read,monthly", "unread,monthly")
        try site.load("reading", "meter,date,value", "read,2026-01-01,1", "unread,2026-01-01,1", "read,2026-01-26,2")
        #expect(try site.json("due --at 2026-01-24").texts("open") == ["false", "false"])
        let due = try site.json("due --at 2026-01-27")
        #expect(
            due.map { [$0.text("meter"), $0.text("kind"), $0.text("open")] } == [
                ["unread", "due-next", "true"], ["read", "due-next", "false"],
            ])
        let shown = try site.attempt("due --at 2026-01-27")
        #expect(shown.output.occurrences(of: "it can be read now") == 1 && shown.errors.contains("1 of 2 meters done"))
    }
}
