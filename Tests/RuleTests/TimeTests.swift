import Platform
import ReadoutCore
import Seeded
import Testing

@Suite struct TimeTests {
    private let prague: Zone

    init() throws { prague = try Zone(named: "Europe/Prague") }

    @Test(arguments: [
        ("IMG_20220916_215122.jpg", "2022-09-16T21:51:22+02:00"), ("20220116_215122.jpg", "2022-01-16T21:51:22+01:00"),
        ("PXL_20220916_215122123.MP.jpg", "2022-09-16T21:51:22+00:00"),
        ("IMG20220916215122.jpg", "2022-09-16T21:51:22+02:00"),
        ("IMG-20210526-WA0011.jpg", "2021-05-26"),
        ("WhatsApp Image 2021-05-26 at 9.05.07 PM.jpeg", "2021-05-26T21:05:07+02:00"),
        ("2024-03-01T08:30:00Z.png", "2024-03-01T08:30:00+00:00"),
        ("2024-03-01T083000-0500.jpg", "2024-03-01T08:30:00-05:00"),
        ("photo_2024-03-01_08-30-00.jpg", "2024-03-01T08:30:00+01:00"),
        ("cam-1700000000.jpg", "2023-11-14T23:13:20+01:00"),
        ("1700000000123.jpg", "2023-11-14T23:13:20+01:00"), ("scan 2024-03-01 0007.tif", "2024-03-01"),
        ("flat-12_2024-03-01.jpg", "2024-03-01"),
    ])
    func aFileNameGivesItsTime(name: String, expected: String) {
        let time = CaptureTime(exif: nil, fileName: name, modified: 0, zone: prague)
        #expect(time.exact == expected && time.source == .fileName)
    }

    @Test(arguments: [
        "IMG_5195.HEIC", "16083647.jpg", "20241341.jpg", "serial-9912345678.jpg",
        "1516992754fad7e53b75d5ac9177e61f.jpg", "a20240301fad7e53b75d5ac9177e61f7.jpg",
        "20240301-9C1B-4E0A-8F3D-A1700000000B.jpeg",
    ])
    func otherNumbersInANameAreNoTime(name: String) {
        #expect(
            CaptureTime(exif: nil, fileName: name, modified: 1_700_000_000, zone: prague).source == .modificationTime)
    }

    @Test func exifComesFirstUnlessItIsBlank() {
        func time(_ local: String, _ offset: String?) -> String {
            CaptureTime(exif: (local, offset), fileName: "IMG_20220916_215122.jpg", modified: 0, zone: prague).exact
        }
        #expect(time("2021:04:11 15:47:53", "-05:00") == "2021-04-11T15:47:53-05:00")
        #expect(time("2021:04:11 15:47:53", "   :  ") == "2021-04-11T15:47:53+02:00")
        #expect(time("0000:00:00 00:00:00", nil) == "2022-09-16T21:51:22+02:00")
    }

    @Test(arguments: [
        ("2026:06:02 12:00:00", [Flag.futureTime]), ("2000:01:01 00:03:00", [.resetClock]),
        ("1970:01:01 01:00:09", [.resetClock]),
        ("2019:01:01 00:10:00", [.resetClock]), ("2026:01:01 00:10:00", []), ("2026:06:01 12:30:00", []),
    ])
    func unbelievableTimesAreDoubted(local: String, flags: [Flag]) throws {
        let time = CaptureTime(exif: (local, nil), fileName: "", modified: 0, zone: .utc)
        #expect(try time.flags(now: instant("2026-06-01 12:00"), distrustingModificationTime: true) == flags)
    }

    @Test(arguments: [
        "2024-03-25 08:30", "25.3.2024 8:30", "25. 3. 2024 8:30:00", "25/03/2024 08:30", "3/25/24 8:30 AM",
        "25-Mar-2024 08:30",
        "March 25, 2024 8:30 am", "2024/03/25 08:30", "2024-03-25T09:30:00.000+01:00",
    ])
    func timesAreReadAsPeopleWriteThem(text: String) throws { #expect(try instant(text) == 1_711_355_400) }

    @Test func anAmbiguousDateIsRefusedUnlessItsColumnSettlesIt() {
        #expect(refusal { try WrittenTime("01/02/2024") }.contains("may be 2024-02-01 or 2024-01-02"))
        #expect(WrittenTime.order(provenBy: ["01/02/2024", "01/13/2024"]) == .monthFirst)
    }

    @Test func daysOfClockChangesHaveTheirTrueLength() throws {
        #expect(try instant("2026-03-30", in: prague) - instant("2026-03-29", in: prague) == 23 * Seconds.hour)
        #expect(try instant("2026-10-26", in: prague) - instant("2026-10-25", in: prague) == 25 * Seconds.hour)
        #expect(
            try prague.timestamp(instant("2026-03-29 02:30", in: prague)).description == "2026-03-29T03:30:00+02:00")
        #expect(refusal { try Zone(named: "Europe/Prag") }.contains("is not a time zone"))
    }

    @Test func timestampsSurviveARoundTripAndNoTextCrashesTheParsers() throws {
        var dice = Dice(seed: 3)
        for _ in 0..<300 {
            let timestamp = prague.timestamp(Instant(dice.roll(0...4_000_000_000)))
            #expect(try WrittenTime(timestamp.description).timestamp(in: .utc) == timestamp)
            let noise = dice.text(
                of: ["2024", "03", "1", "99999999999999999999", "-", ".", ":", " ", "T", "+", "pm", "٣", "/"],
                count: 1...12)
            if let written = try? WrittenTime(noise) { #expect((0..<Seconds.day).contains(written.second ?? 0)) }
            #expect(
                CaptureTime(exif: (noise, noise), fileName: noise, modified: 0, zone: .utc).timestamp.date.year >= 1900)
        }
    }
}
