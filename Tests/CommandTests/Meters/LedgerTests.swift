import Operations
import Platform
import ReadoutCore
import Seeded
import Storage
import Testing

/// The history as it is kept up to date, one change at a time.
@Suite struct LedgerTests {
    private let site: Site

    init() throws { site = try Site(templates: ["power"]) }

    @Test func laterReadingsTurnTheDoubtAndACorrectionClearsIt() throws {
        try site.importReadings(of: "power", "2026-01-01,100", "2026-02-01,910", "2026-03-01,120")
        #expect(try site.doubts() == ["120.0 below-previous"])
        #expect(
            try site.attempt("reading add power 130 --time 2026-04-01").errors.contains("as a result, record 2 flagged")
        )
        #expect(try site.doubts() == ["910.0 above-next"])
        try site.run("correct 2 reading=110")
        #expect(try site.doubts() == [])
    }

    @Test func aJumpIsClearedByReadingsThatBearItOutOrByALimit() throws {
        try site.run("meter add a --template power")
        try site.importReadings(of: "a", "2026-01-01,100", "2026-01-02,110", "2026-01-03,120", "2026-01-04,900")
        #expect(try site.doubts() == ["900.0 jump"])
        try site.run("meter edit a --max-per-day 1000")
        #expect(try site.doubts() == [])
        try site.run("meter edit a --max-per-day=")
        try site.importReadings(of: "a", "2026-01-05,910", "2026-01-06,920")
        #expect(try site.doubts() == [])
    }

    @Test func theHistorySettlesADoubtThatItsNeighboursLeaveNoRoomForAndSaysSo() throws {
        // Above what even this clean photo gets.
        try site.configure("reading.minimum_confidence = 0.999999")
        try site.ingest(samples: .power1)
        #expect(try site.doubts() == ["20467.3 low-confidence"])
        try site.importReadings(of: "power", "2026-01-04,20467.3", "2026-01-06,20467.3")
        #expect(try site.doubts() == [] && site.run("show 1").contains("chosen by the history"))
        try site.run("reject 2 3")
        #expect(try site.doubts() == ["20467.3 low-confidence"])
    }

    @Test func verdictsFollowTheSettingsAndTheMetersTolerance() throws {
        try site.run("meter add a --template power")
        try site.importReadings(
            of: "a", "2026-01-01,100", "2026-01-02,110", "2026-01-03,120", "2026-01-04,119.5", "2026-01-05,400")
        #expect(try site.doubts() == ["119.5 below-previous", "400.0 jump"])
        try site.configure("history.jump_factor = 100")
        #expect(try site.doubts() == ["119.5 below-previous"])
        try site.run("meter edit a --tolerance 0.5")
        #expect(try site.doubts() == [])
    }

    @Test func oneValueAgainstManyIsQuestionedOnATerminalAndSummedUpElsewhere() throws {
        try site.importReadings(
            of: "power", (0..<300).map { "\(Zone.utc.timestamp(1_750_000_000 + $0 * 3600)),\(100 + $0)" })
        let terminal = try PseudoTerminal([Site.binary, "correct", "6", "reading=5000"], environment: site.environment)
        #expect(try terminal.expect("anyway? [y/n]").contains("it contradicts 294 trusted readings"))
        try terminal.type("\n")
        try terminal.expect("nothing was changed")
        #expect(try site.doubts() == [])
        let summary = try site.attempt("correct 6 reading=5000").errors.lines
        #expect(summary.count == 1 && summary[0].contains("294 records"))
        try site.run("correct 6 reading=105")
        #expect(try site.doubts() == [])
    }

    /// Long enough that the ledger starts from a window, and not from the whole series.
    @Test(arguments: 1...4)
    func runsOfMisreadingsAreFoundInAnyOrderOfArrival(seed: Int) throws {
        var dice = Dice(seed: seed)
        if seed.isMultiple(of: 2) { try site.run("template edit power --set reading.max_per_day=100") }
        let errors =
            (0..<3).flatMap { _ in
                Array(repeating: 0, count: dice.roll(90...160))
                    + Array(repeating: dice.pick([-9000, 4000, 20000]), count: dice.roll(1...150))
            } + Array(repeating: 0, count: 10)
        var total = 30000
        let rows = errors.enumerated().map { index, error in
            total += dice.roll(0...3)
            return "power,\(Zone.utc.timestamp(1_750_000_000 + index * 3600)),\(total + error)\n"
        }
        let home = try Home(at: site.home)
        for start in stride(from: 0, to: rows.count, by: 25).shuffled(using: &dice) {
            let file = try site.file("part.csv", "meter,date,value\n" + rows[start...].prefix(25).joined())
            _ = try home.imports.take(.readings, from: file, options: ImportOptions(), by: .currentUser())
        }
        #expect(try site.records().map { $0.status == "flagged" } == errors.map { $0 != 0 })
    }

    @Test func aMeasurementIsNoCounterButHasARange() throws {
        try site.run("template edit power --set reading.cumulative=false --set reading.max=500")
        try site.importReadings(of: "power", "2026-01-01,100", "2026-01-02,5", "2026-01-03,400", "2026-01-04,501")
        #expect(try site.doubts() == ["501.0 out-of-range"])
        try site.run("template edit power --set reading.cumulative=true")
        #expect(try site.doubts().count == 2)
    }

    @Test(arguments: 1...3)
    func theOrderOfArrivalChangesNeitherFlagsNorUsage(seed: Int) throws {
        var dice = Dice(seed: seed)
        var total = 99000
        let readings = (0..<130).map { index in
            total += dice.roll(0...9) == 0 ? 0 : dice.roll(5...30)
            let value = (total + (dice.roll(0...14) == 0 ? dice.pick([-300, 400, 20000]) : 0)) % 100_000
            let time = Zone.utc.timestamp(Instant(1_750_000_007 + index * 40000))
            return (time: dice.roll(0...9) == 0 ? time.date.description : time.description, value: String(value))
        }.reduce(into: [String: String]()) { $0[$1.time] = $1.value }.sorted { $0.key < $1.key }
        try site.importReadings(of: "power", readings.map { "\($0),\($1)" })
        let other = try Site(templates: ["power"])
        let home = try Home(at: other.home)
        for (time, value) in readings.shuffled(using: &dice) {
            _ = try home.review.addReading(of: "power", values: [("reading", value)], time: time, by: .currentUser())
        }
        #expect(try !site.doubts().isEmpty && site.doubts().sorted() == other.doubts().sorted())
        let whole = try site.usage("2025-06-16", "2025-08-12")[0]
        #expect(
            try whole.text("events") == "[\"rollover\"]"
                && other.usage("2025-06-16", "2025-08-12").texts("usage") == [whole.text("usage")])
        let ends = ["start", "end"].compactMap { whole.text($0, "value").flatMap { ExactDecimal($0) } }
        #expect(whole.text("usage") == (ends[1] + .powerOfTen(5) - ends[0]).description)
    }

    @Test func theEndOfALongMisreadingIsMatchedWithItsStart() throws {
        let misread = 100..<500
        let rows = (0..<510).map { index in
            let tenths = 10000 + index + (misread.contains(index) ? 300 : 0)
            return "\(Zone.utc.timestamp(Instant(1_750_000_000 + index * 600))),\(tenths / 10).\(tenths % 10)"
        }
        try site.importReadings(of: "power", Array(rows[..<misread.upperBound]))
        #expect(try site.doubts() == [])
        try site.importReadings(of: "power", Array(rows[misread.upperBound...]))
        #expect(try site.records("--flagged").texts("id") == misread.map { String($0 + 1) })
    }
}
