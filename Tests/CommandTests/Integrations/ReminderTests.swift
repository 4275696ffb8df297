import Platform
import ReadoutCore
import Testing

@Suite struct ReminderTests {
    private let site: Site

    init() throws {
        site = try Site(templates: ["water"])
        try site.run("meter add a --template water --medium water")
    }

    /// Hourly readings for ten days up to now, from the litres used in each hour.
    private func news(litres: (_ hoursAgo: Int) -> Int) throws -> [String?] {
        var total = 500_000
        try site.importReadings(
            of: "a",
            (0...240).reversed().map { hours in
                total += litres(hours)
                return "\(hoursAgo(Double(hours))),\(ExactDecimal(units: Int128(total), scale: 3))"
            })
        #expect(try site.doubts() == [])
        return try site.json("due").texts("kind")
    }

    private func household(_ hour: Int) -> Int { hour % 24 < 8 ? 0 : 20 }

    @Test func ordinaryUseIsNoNews() throws { #expect(try news(litres: household) == []) }
    @Test func aDripIsNonstopUse() throws { #expect(try news { household($0) + ($0 < 30 ? 2 : 0) } == ["nonstop-use"]) }
    @Test func aBurstPipeIsNewsAndNoMisreading() throws {
        #expect(try news { $0 < 5 ? 900 : household($0) } == ["high-use"])
    }
    @Test func aStoppedMeterIsNews() throws { #expect(try news { $0 < 180 ? 0 : household($0) } == ["zero-use"]) }

    @Test func aJumpIsNewsBeforeAnyoneHasReviewedIt() throws {
        try site.importReadings(of: "a", "2026-01-01,10", "2026-02-01,13", "2026-03-01,16", "2026-04-01,90")
        #expect(try site.doubts() == ["90.000 jump"] && site.json("due --at 2026-04-01").texts("kind") == ["high-use"])
        try site.run("accept 4")
        #expect(try site.json("due --at 2026-04-01")[0].text("message")?.contains("74.000 m3 in 31 days") == true)
    }

    @Test func dueListsTheMostUrgentFirst() throws {
        try site.run(
            "meter import",
            site.file(
                "meters.csv", "id,template,schedule\nnext,water,yearly\ntoday,water,monthly 10\nlate,water,weekly\n"))
        for meter in ["next", "today", "late"] { try site.importReadings(of: meter, "2026-02-10,1") }
        let due = try site.json("due --at 2026-03-10").map {
            [$0.text("kind"), $0.text("meter"), $0.text("due").map { String($0.prefix(10)) }]
        }
        #expect(
            due == [
                ["overdue", "late", "2026-02-16"], ["due-today", "today", "2026-03-10"],
                ["due-next", "next", "2027-01-01"],
            ])
    }

    @Test func theDaemonAnnouncesDutiesOnceADayFromTheSetHour() throws {
        // In this zone it is about noon, so that the test never meets midnight.
        let offset = 12 - Zone.utc.timestamp(ThisProcess.now).secondOfDay / Seconds.hour
        let zone = "timezone = 'Etc/GMT\(offset > 0 ? "-" : "+")\(abs(offset))'\n"
        try site.run("meter edit a --schedule daily")
        for (hour, announcements) in [(15, 0), (11, 1), (11, 1)] {
            try site.configure(zone + site.hook("reminder") + "reminders.hour = \(hour)")
            try site.run("watch --once")
            #expect(try site.heard("reminder").count == announcements)
        }
        #expect(try site.heard("reminder")[0].list("reminders").texts("kind") == ["due-today"])
    }
}
