import Platform
import ReadoutCore
import Testing

@Suite struct RateTests {
    private let site: Site

    init() throws { site = try Site(settings: "timezone = 'Europe/Prague'") }

    /// From 1000, by this much every quarter of an hour.
    private func importQuarterHours(_ count: Int, from start: String, step: Int) throws {
        let first = try WrittenTime(start).timestamp(in: .utc).instant
        try site.importReadings(
            of: "m", (0..<count).map { "\(Zone.utc.timestamp(first + $0 * 900)),\(1000 + $0 * step)" })
    }

    @Test(arguments: [
        ("2026-03-28", "2026-03-29", 24), ("2026-03-29", "2026-03-30", 23), ("2025-10-26", "2025-10-27", 25),
    ])
    func theHoursOfADayAddUpToIt(day: String, next: String, hours: Int) throws {
        try site.run("meter add m --medium electricity --account A")
        try importQuarterHours(130, from: "\(CivilDate(parsing: day).adding(days: -1)) 20:00", step: 2)
        let rows = try site.usage(day, next, "--by hour")
        #expect(rows.texts("usage") == Array(repeating: "8", count: hours))
        #expect(rows.texts("to").dropLast() == rows.texts("from").dropFirst())
        #expect(rows[0].text("from")?.hasPrefix(day + "T00:00:00+0") == true)
        #expect(try site.usage(day, next).texts("usage") == ["\(8 * hours)"])
        #expect(try site.usage(day, next, "--by hour --totals").texts("usage") == rows.texts("usage"))
        #expect(try site.run("usage --from \(day) --to \(next) --by hour --csv").lines.count == hours + 1)
    }

    @Test func anHourWithNoReadingNearItHasNoFigureUnlessInterpolated() throws {
        try site.run("meter add m --medium water")
        try site.importReadings(
            of: "m", "2026-01-20 00:00,10.000", "2026-01-20 01:10,10.100", "2026-01-21 00:00,12.840")
        let rows = try site.usage("2026-01-20", "2026-01-21", "--by hour")
        #expect(rows.texts("usage").prefix(2) == ["0.100", nil])
        #expect(rows[1].text("reason") == "no trusted reading within 30 minutes of 2026-01-20 02:00")
        #expect(try site.usage("2026-01-20", "2026-01-21", "--by hour --interpolate")[5].text("usage") == "0.120")
        #expect(
            try site.refusal("usage --from 2024-01-01 --to 2026-01-01 --by hour", status: 2).contains("at most a year"))
    }

    @Test func aMeterThatIsMadeReversibleHasItsFallsAcceptedAndNegativeUse() throws {
        try site.run("meter add m --medium electricity")
        try importQuarterHours(97, from: "2026-06-01 22:00", step: -3)
        #expect(try !site.doubts().isEmpty)
        try site.run("meter edit m --reversible")
        #expect(try site.doubts() == [])
        #expect(try site.usage("2026-06-02", "2026-06-03").texts("usage") == ["-288"])

        try site.run("meter import", site.file("meters.csv", site.run("meter list --csv")))
        #expect(try site.json("meter show m")[0].text("reversible") == "true")
        try site.run("meter edit m --not-reversible")
        #expect(try !site.doubts().isEmpty)
    }
}
