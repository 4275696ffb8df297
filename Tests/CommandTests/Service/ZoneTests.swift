import Platform
import ReadoutCore
import Testing

@Suite struct ZoneTests {
    private static let prague = ["2026-01-05T08:15:00+01:00", "2026-07-05T08:15:00+02:00"]
    private static let greenwich = ["2026-01-05T08:15:00+00:00", "2026-07-05T08:15:00+00:00"]

    private func times(settings: String = "", variable: String) throws -> [String?] {
        let site = try Site(settings: settings)
        site.environment["TZ"] = variable
        try site.ingest([("IMG_20260105_081500.jpg", Sample.scrap(1)), ("IMG_20260705_081500.jpg", Sample.scrap(2))])
        return try site.records().compactMap { $0.text("taken_at") }.sorted()
    }

    @Test(arguments: [
        ("Europe/Prague", prague), (":Europe/Prague", prague), (":/usr/share/zoneinfo/Europe/Prague", prague),
        ("CET-1CEST,M3.5.0,M10.5.0/3", prague), ("", greenwich),
        ("<+0530>-5:30", ["2026-01-05T08:15:00+05:30", "2026-07-05T08:15:00+05:30"]),
    ])
    func theSystemsZoneFollowsTZ(variable: String, expected: [String]) throws {
        #expect(try times(variable: variable) == expected)
    }

    @Test func theSettingBeatsTZ() throws {
        #expect(try times(settings: "timezone = 'Europe/Prague'", variable: "EST5") == Self.prague)
    }

    /// Half hours, southern summers, a winter that counts as the exception, and a day that was skipped.
    @Test(arguments: ["Australia/Lord_Howe", "Europe/Dublin", "Africa/Casablanca", "Pacific/Apia", "Asia/Kathmandu"])
    func aNamedZoneAgreesWithDate(name: String) throws {
        let zone = try Zone(named: name)
        let instants = Array(stride(from: 400_000_000, to: 4_000_000_000, by: 17 * Seconds.day + Seconds.hour))
        let shown = try tool(
            "env", "TZ=\(name)", "date", "--iso-8601=seconds", "--file=-", input: instants.map { "@\($0)\n" }.joined())
        #expect(instants.map { zone.timestamp(Instant(secondsSince1970: $0)).description } == shown.lines)
    }

    @Test(arguments: ["Europe", "europe/prague", "/usr/share/zoneinfo/UTC", "Europe/../UTC", "Fixed/UTC+01:00:00", ""])
    func onlyNamesFromTheTablesAreZones(name: String) { #expect(throws: Refusal.self) { try Zone(named: name) } }

    @Test func aZoneIsWrittenAndComparedByItsName() throws {
        let prague = try Zone(named: "Europe/Prague")
        #expect("\(prague)" == "Europe/Prague" && "\(Zone.utc)" == "UTC")
        #expect(try prague == Zone(named: "Europe/Prague") && prague != Zone(named: "Europe/London"))
    }

    @Test(arguments: [("timezone = 'Asia/Tokyo'\n", "+0900"), ("", "-0500")])
    func aHookRunsInTheHomesZone(setting: String, offset: String) throws {
        let site = try Site(templates: ["power"], settings: setting + "hooks.export = ['date', '+hook %z']")
        site.environment["TZ"] = "EST5"
        #expect(try site.attempt("export").errors.contains("hook \(offset)"))
    }
}
