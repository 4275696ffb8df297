import FoundationEssentials
import Platform
import ReadoutCore
import Testing

@Suite struct RouteTests {
    @Test func anUploadIsArchivedOnceWithItsMeterAndTime() throws {
        let server = try ServedSite(templates: ["water"])
        try server.site.run("meter add flat-12 --template water")
        let request = "POST /api/photos?meter=flat-12&name=../../a.jpg&taken_at=2026-01-05T08:15:00Z"
        let first = try server.ask(request, body: Sample.water1.bytes)
        #expect(first.status == 201 && first.json.reading == "483.507" && first.json.text("meter") == "flat-12")
        #expect(first.json.text("taken_at") == "2026-01-05T08:15:00+00:00")
        let again = try server.ask(request, body: Sample.water1.bytes)
        #expect(again.status == 200 && again.json.text("duplicate") == "true" && again.json.id == first.json.id)
        #expect(try server.ask("GET /api/records").json.list("records").texts("id") == [first.json.id])
        #expect(try server.ask("GET /api/records/\(first.json.id)/original").body == Sample.water1.bytes)
    }

    @Test func badInputIsRefusedWithItsCauseAndStoresNothing() throws {
        let server = try ServedSite(templates: ["water"])
        let photo = try Sample.water1.bytes
        let cases: [(request: String, body: Data?, status: Int, cause: String)] = [
            ("POST /api/photos", Data("%PDF-1.7 and so on".utf8), 422, "PDF"),
            ("POST /api/photos", photo.prefix(photo.count / 2), 422, "JPEG"),
            ("POST /api/photos?meter=attic", photo, 400, "attic"),
            ("POST /api/photos?taken_at=soon", photo, 400, "taken_at"),
            ("GET /api/records?limit=many", nil, 400, "limit"),
            ("GET /api/records?status=lost", nil, 400, "flagged"),
            ("GET /api/records/7", nil, 404, "7"),
            ("GET /api/usage?from=2026-02-01&to=2026-01-01", nil, 400, "later"),
            ("GET /api/usage?from=2000-01-01&to=2026-01-01&by=day", nil, 400, "1000 parts"),
        ]
        for (request, body, status, cause) in cases {
            let answer = try server.ask(request, body: body)
            #expect(answer.status == status && answer.text.contains(cause), "\(request): \(answer.text)")
        }
        #expect(try server.site.records().isEmpty && server.site.files(in: "archive") == [])
    }

    @Test func eachFrontEndWordsARefusalInItsOwnTerms() throws {
        let server = try ServedSite(templates: ["water"])
        try server.site.run("meter add flat-12 --template water")
        let id = try server.ask("POST /api/photos", body: Sample.water1.bytes).json.id
        let stamp = try server.ask("GET /api/records/\(id)").json.text("stamp")
        let answer = try server.post("/api/records/\(id)/decisions", ["action": "accept", "stamp": stamp]).json
        #expect(answer.text("code") == "refused" && answer.text("error") == "record 1: its meter is not known")
        #expect(answer["cause"]?.text == #"{"code":"needs-meter","record":1}"#)
        #expect(try server.site.refusal("accept 1").contains("name it with `readout correct 1 --meter ID`"))
        let missing = try server.ask("GET /api/templates/gas/photo").json
        #expect(missing["cause"]?.text == #"{"code":"unknown-template","template":"gas"}"#)
    }

    @Test func aDecisionNeedsTheCurrentStampAndBearsTheTokensName() throws {
        let server = try ServedSite(templates: ["water"])
        try server.site.run("meter add flat-12 --template water")
        try server.site.importReadings(of: "flat-12", "2026-01-01,100", "2026-02-01,110")
        let stamp = try server.ask("GET /api/records/2").json.text("stamp")
        let lower: JSON = ["action": "correct", "stamp": stamp, "values": ["reading": "90"] as JSON]
        #expect(try server.post("/api/records/2/decisions", lower).json.text("code") == "objections")
        #expect(try server.post("/api/records/2/decisions", ["action": "reject", "stamp": stamp]).status == 200)
        let late = try server.post("/api/records/2/decisions", lower.merging(["force": true]))
        #expect(late.status == 409 && late.json.text("by") == "Jana")
        let record = try server.site.json("show 2")[0]
        #expect(record.status == "rejected" && record.reading == "110.000")
        #expect(record.list("decisions").last?.text("by") == "Jana")
    }
}
