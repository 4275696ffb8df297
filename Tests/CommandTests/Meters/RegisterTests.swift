import Platform
import ReadoutCore
import Testing

/// A display that cycles through a day and a night register.
@Suite struct RegisterTests {
    private let site: Site

    init() throws {
        site = try Site()
        try site.run("template new tariffs --when code=1.8.1 --field day=04127.5", Sample.fixture("day-1"))
        try site.run("template extend tariffs --when code=1.8.2 --field night=01863.0", Sample.fixture("night-1"))
        try site.run("meter add flat --template tariffs --medium electricity --schedule monthly")
    }

    private func ingest(_ photos: (name: String, time: String)...) throws {
        try site.ingest(photos.map { ("flat/IMG_\($0.time).jpg", try Sample.fixture($0.name).data) })
    }

    private func values() throws -> [String] {
        try site.records().map { record in
            ([record.status ?? ""] + record.list("fields").map { "\($0.text("name") ?? "")=\($0.text("value") ?? "?")" })
                .joined(separator: " ")
        }
    }

    @Test(arguments: [("shop day,", "shop (night),"), ("shop,HT", "shop,NT"), ("shop,1.8.1", "shop,1.8.2")])
    func rowsForDayAndNightAreOneMeter(day: String, night: String) throws {
        func list(template: String) throws -> FilePath {
            let rows = "\(day),\(template),7700123,12000,2025-01-01\n\(night),\(template),7700123,8000,2025-01-01\n"
            return try site.file("list.csv", "Meter,Register,Template,Serial no.,Last reading,Read on\n" + rows)
        }
        #expect(try site.refusal("meter import", list(template: "")).contains("one of the registers of a meter"))
        #expect(try site.run("meter import", list(template: "tariffs")).hasPrefix("1 meter added"))
        #expect(try site.run("meter import", list(template: "")).hasSuffix("0 changed, 1 unchanged\n"))
        try site.load("reading", "Meter,Register,Date,Value", "\(day),2025-02-01,12100", "\(night),2025-02-01,8040")
        #expect(try site.usage("2025-01-01", "2025-02-01", "--meter shop").texts("usage") == ["100", "40"])
    }

    @Test func eachRegisterIsACounterOfItsOwn() throws {
        try ingest(("day-1", "20260102_080000"), ("night-1", "20260102_080100"), ("day-2", "20260201_080000"))
        let due = try site.json("due --at 2026-02-01")[0]
        #expect(due.text("kind") == "due-today" && due.list("missing").map { $0.text() } == ["night"])

        try ingest(("night-2", "20260201_080100"), ("register-other", "20260201_080200"))
        #expect(
            try values() == [
                "accepted code=1.8.1 day=4127.5", "accepted code=1.8.2 night=1863.0", "accepted code=1.8.1 day=4139.2",
                "accepted code=1.8.2 night=1870.6", "accepted code=1.8.0",
            ])
        #expect(try site.json("due --at 2026-02-01").texts("kind") == ["due-next"])
        let usage = try site.usage("2026-01-01", "2026-02-01")
        #expect(usage.texts("field") == ["day", "night"] && usage.texts("usage") == ["11.7", "7.6"])
        try site.run("export")
        #expect(try site.exported("tariffs")[2].contains(",flat,1.8.2,,1863.0,accepted,"))
    }

    @Test func aCorrectedCodeTakesTheValueToItsRegisterAlsoAfterARenaming() throws {
        try ingest(("day-2", "20260201_080000"))
        #expect(try site.refusal("correct 1 night=4139.2").contains("give code=1.8.2 as well"))
        try site.run("correct 1 code=1.8.2")
        #expect(try values() == ["reviewed code=1.8.2 night=4139.2"])

        try site.run("template edit tariffs --rename-field code=register")
        try ingest(("night-2", "20250201_080000"))
        #expect(try values().first == "accepted register=1.8.2 night=1870.6")
    }

    @Test func aRegisterNeedsItsOwnNameAndACodeThatThePhotoShows() throws {
        let photo = Sample.fixture("register-other")
        #expect(
            try site.refusal("template extend tariffs --when code=1.8.0 --field day=05990.5", photo).contains("already")
        )
        #expect(
            try site.refusal("template extend tariffs --when code=2.8.0 --field sold=05990.5", photo).contains(
                "not saved"))
        #expect(try site.json("template show tariffs")[0].text("version") == "2")
    }
}
