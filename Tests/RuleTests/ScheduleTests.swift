import Platform
import ReadoutCore
import Seeded
import Testing

@Suite struct ScheduleTests {
    @Test(arguments: [
        ("monthly", "2026-01-02 10:00", "2026-02-01"), ("monthly", "2026-01-29 10:00", "2026-03-01"),
        ("monthly 31", "2026-01-31 10:00", "2026-02-28"),
        ("Monthly last", "2026-02-28 10:00", "2026-03-31"), ("quarterly", "2026-01-05 10:00", "2026-04-01"),
        ("half-yearly last", "2026-01-02 10:00", "2026-06-30"), ("yearly 12-31", "2025-12-20 10:00", "2026-12-31"),
        ("weekly fri", "2026-01-02 10:00", "2026-01-09"), ("daily", "2026-01-02 23:00", "2026-01-03"),
        ("shifts", "2026-01-02 13:50", "2026-01-02 22:00"),
        ("shifts 06:00, 18:00", "2026-01-02 18:05", "2026-01-03 06:00"),
    ])
    func aReadingCoversItsTurnEvenALittleEarly(schedule: String, lastRead: String, next: String) throws {
        let zone = try Zone(named: "America/New_York")
        #expect(
            try Schedule(schedule).nextTurn(lastRead: instant(lastRead, in: zone), now: 0, zone: zone)
                == instant(next, in: zone))
    }

    @Test func aMeterNeverReadOwesTheLatestTurn() throws {
        #expect(
            try Schedule("monthly 15").nextTurn(lastRead: nil, now: instant("2026-03-10"), zone: .utc)
                == instant("2026-02-15"))
    }

    @Test(arguments: ["", "often", "monthly 32", "weekly 3", "yearly 13-01", "shifts 25:00", "monthly 1 15"])
    func otherTextIsRefused(text: String) { #expect(refusal { try Schedule(text) }.contains("is not a schedule")) }

    @Test func onlyPhotosThatCameLikeClockworkAreMissed() {
        let camera = (0..<20).map { Instant($0 * 300) }
        #expect(UseWatch.silence(after: camera, now: Instant(5700 + 1800)) == nil)
        #expect(UseWatch.silence(after: camera, now: Instant(5700 + 4000)) == 4000)
        #expect(UseWatch.silence(after: (0..<20).map { Instant($0 * $0 * 100) }, now: 10_000_000) == nil)
    }
}
