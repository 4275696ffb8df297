import FoundationEssentials
import Platform
import ReadoutCore
import Testing

/// What a meter's earlier records do for its next photo, and against it.
@Suite struct KnownMeterTests {
    private let site: Site
    /// They show 7352.418 and 7391.056 on the meter 40718263.
    private let january: Data
    private let february: Data

    init() throws {
        site = try Site(settings: "timezone = 'UTC'")
        january = try Sample.untaughtGas.data
        february = try Sample.fixture("gas-later").data
    }

    private func flags() throws -> [String] { try site.records().map { $0.flags.joined(separator: " ") } }

    @Test(arguments: [false, true]) func anOldPhotoThatComesAgainIsFlaggedInEitherOrder(isCopyFirst: Bool) throws {
        try site.run("meter add a")
        let copy = try site.converted(january, "-resize 80% -quality 70", as: "copy.jpg")
        let files: [(name: FilePath, bytes: Data)] = [("a/2026-01-01.jpg", january), ("a/2026-04-01.jpg", copy)]
        for file in isCopyFirst ? files.reversed() : files { try site.ingest([file]) }
        let records = try site.records()
        #expect(try flags() == ["", "seen-before"] && records[1].text("same_picture_as") == records[0].id)
        #expect(try site.json("accept \(records[1].id)").texts("status") == ["reviewed"])
    }

    /// Two of a meter that stands still.
    private func cameraFrames() throws -> [Data] {
        try (1...2).map { try site.converted(january, "-seed \($0) -attenuate 0.2 +noise Gaussian", as: "f.jpg") }
    }

    @Test func aFixedCameraOnAStillMeterIsNotButACopyOfItsFrameIs() throws {
        try site.run("meter add a")
        let frames = try cameraFrames()
        try site.ingest([
            ("a/20260102_060000.jpg", frames[0]), ("a/20260201_060000.jpg", frames[1]),
            ("a/20260301_060000.jpg", site.converted(frames[1], as: "again.jpg")),
        ])
        #expect(try flags() == ["", "", "seen-before"])
    }

    @Test func aCopyOfAFrameIsFlaggedThoughItIsStoredBeforeThatFrame() throws {
        try site.run("meter add a")
        let frames = try cameraFrames()
        try site.ingest([("a/20260120_060000.jpg", frames[0])])
        try site.ingest([("a/20260301_060000.jpg", site.converted(frames[1], as: "again.jpg"))])
        try site.ingest([("a/20260201_060000.jpg", frames[1])])
        #expect(try flags() == ["", "", "seen-before"])
    }

    @Test func aLastReadingThatComesLaterStillTellsTheMeter() throws {
        try site.run("meter import", site.file("m.csv", "id,medium\ngas,gas\npower,electricity\n"))
        try site.ingest([("2026-02-01.jpg", february)])
        #expect(try site.records().texts("meter") == [nil])
        try site.importReadings(of: "gas", "2025-12-01,7310", "2026-01-01,7350")
        let photo = try site.record(file: "2026-02-01.jpg")
        #expect(
            [photo.text("meter"), photo.status, photo.text("identified_by")] == ["gas", "accepted", "[\"reading\"]"])
        try site.run("reject 2 3")
        #expect(try site.record(file: "2026-02-01.jpg").text("meter") == nil)
    }

    @Test func aNumberThatAPersonHasLetPassIsNotAskedAboutAgain() throws {
        try site.run("meter add a --serial 55500011")
        try site.ingest([("a/2026-01-01.jpg", january), ("a/2026-02-01.jpg", february)])
        #expect(try flags() == ["other-serial", "other-serial"])
        #expect(try site.records().texts("sent_for") == ["a", "a"])
        try site.run("accept 1")
        #expect(try site.records().map(\.status) == ["reviewed", "accepted"])
    }

    @Test func aPhotoOfTwoMetersGivesEachItsReading() throws {
        try site.run("meter import", site.file("m.csv", "id,serial\na,40718263\nb,40718264\n"))
        let both = try site.converted(january, "\(Sample.fixture("gas-barcode")) +append", as: "both.jpg")
        try site.ingest([("b/2026-01-01.jpg", both)])
        func summaries() throws -> [[String?]] {
            try site.records().map { [$0.text("meter"), $0.reading, $0.status, $0.text("sha256")] }
        }
        let expected: [[String?]] = [
            ["b", "214.670", "accepted", both.sha256], ["a", "7352.418", "accepted", both.sha256],
        ]
        #expect(try summaries() == expected)
        try site.run("reprocess --apply")
        #expect(try summaries() == expected)

        // The one file stays for as long as either record needs it.
        try site.run("accept 2")
        try site.configure("timezone = 'UTC'\nretention.photo_days = 1")
        try site.run("watch --once")
        #expect(try site.files(in: "archive").count == 1)
        try site.run("reject 2")
        try site.run("watch --once")
        #expect(try site.files(in: "archive") == [] && site.json("show 2")[0].text("photo") == nil)
    }

    @Test func aStatementSaysThatADayIsOnlyThatOfArrival() throws {
        let today = Zone.utc.timestamp(ThisProcess.now).date
        let start = today.adding(days: -60)
        try site.load("tariff", "tariff,item,price,per", "t,Gas,1,m3")
        try site.run("meter add a --medium gas --account Ann --tariff t")
        try site.run("reading add a 7300 --time \(start)")
        try site.ingest([("a/photo.jpg", january)])
        let outcome = try site.attempt("statement --from \(start) --to \(today) --account Ann --json")
        #expect(outcome.errors.contains("a: record 2 is dated only by when its photo came"))
        #expect(outcome.output.occurrences(of: "\"dated_by_arrival\":true") == 1)
    }

    @Test func spotChecksAndReviewsAreCountedForEachMeter() throws {
        try site.run("template import", Sample.template("water"))
        try site.run("meter add a --template water")
        let samples: [Sample] = [.water1, .water2, .water3, .blurredWater]
        try site.ingest(samples.map { (FilePath("a/" + $0.rawValue), try $0.bytes) })
        #expect(try site.run("review --sample 2 --to 2026-01-13", input: "a\na\n").contains("2 of 2"))
        try site.run("review --sample 9", input: "c\n488.341\n\n")
        let quality = try #require(site.json("status")[0]["quality"])
        let keys = ["photos", "hands_off", "corrected", "checked", "wrong"]
        #expect(keys.map { quality.text($0) } == ["4", "3", "1", "3", "1"])
        #expect(keys.map { quality.list("meters").first?.text($0) } == ["4", "3", "1", "3", "1"])
        #expect(try site.run("status").contains("4: 75% hands-off, 25% corrected"))
        #expect(try site.attempt("review --sample 1").errors.contains("No accepted photo is left"))
    }
}
