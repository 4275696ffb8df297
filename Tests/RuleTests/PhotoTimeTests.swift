import Platform
import ReadoutCore
import Seeded
import Testing

@Suite struct PhotoTimeTests {
    private static let fileTime = "2023-11-14T23:13:20+01:00"

    private let prague: Zone

    init() throws { prague = try Zone(named: "Europe/Prague") }

    private func time(_ name: String, ids: [String] = [], modified: String = fileTime) throws -> String {
        let meters = ids.enumerated().map { index, code in
            var meter = Meter(
                code: code, devices: [Device(id: DeviceID(index + 1), typeID: 1, serial: "1400000000")])
            meter.id = MeterID(index + 1)
            return meter
        }
        return CaptureTime(
            exif: nil, fileName: name, modified: try instant(modified), zone: prague, register: Register(meters)
        ).exact
    }

    @Test(arguments: [
        "pic_20260120-2005.jpg", "2026-01-20 2005.jpg", "202601202005.jpg", "2026-01-20_20h05.jpg",
        "2026-01-20 - 20.05.jpg", "20260120_0805pm.jpg", "20.01.2026 20.05.jpg", "photo_7@20-01-2026_20-05-00.jpg",
        "WhatsApp Bild 2026-01-20 um 20.05.00_3a609d96.jpg", "Imagen de WhatsApp 2026-01-20 a las 20.05.00.jpg",
        "WhatsApp Image 2026-01-20 a\u{300} 20.05.00.jpg", "Gambar WhatsApp 2026-01-20 pukul 20 05 00_6413b365.jpg",
        "WhatsApp Image 2026-01-20 at 8.05.00 p. m. (1).jpeg", "WhatsApp 图像2026-01-20于下午8.05.00.jpg",
        "Bildschirmfoto 2026-01-20 um 20.05.png", "flat-1 PXL_20260120_190500123.jpg", "pxl_20260120_190500123.jpg",
    ])
    func namesKeepTheirTime(name: String) throws {
        #expect(try instant(time(name)) == instant("2026-01-20T20:05:00+01:00"))
    }

    @Test(arguments: [
        "20260120-0007.jpg", "2026-01-20_2026-02-20.jpg", "2026-01-20 1234.5.jpg", "2026-01-20 1234 kWh.jpg",
        "2026-01-20 flat 12.03.jpg", "2026-01-20 12 14.jpg", "20260120_2575.jpg",
    ])
    func otherNumbersAfterADateAreNoTimeOfDay(name: String) throws { #expect(try time(name) == "2026-01-20") }

    @Test func theMinutesAfterMidnightCountIfTheFileWasWrittenThen() throws {
        #expect(try time("20260120-0007.jpg", modified: "2026-01-20T00:07:03+01:00") == "2026-01-20T00:07:00+01:00")
        #expect(try time("20260120-0000.jpg") == "2026-01-20T00:00:00+01:00")
    }

    @Test(arguments: [
        ("1503456789", "1503456789.jpg", fileTime), ("1503456789", "meter_1503456789.jpg", fileTime),
        ("20110523", "20110523 IMG-20260105-WA0001.jpg", "2026-01-05"), ("20110523", "20110523_0815.jpg", fileTime),
        ("WM-2011-05-23", "wm_2011_05_23 2026-01-05.jpg", "2026-01-05"), ("1203", "20260105_1203.jpg", "2026-01-05"),
        ("12/03", "2026-01-05 12-03.jpg", "2026-01-05"), ("cellar", "1400000000.jpg", fileTime),
        ("1503456789", "1503456789_1767597300.jpg", "2026-01-05T08:15:00+01:00"),
        ("12", "12 2026-12-12 12.12.12.jpg", "2026-12-12T12:12:12+01:00"),
        ("20260105", "IMG_20260105_081500.jpg", "2026-01-05T08:15:00+01:00"),
        ("081500", "IMG_20260105_081500.jpg", "2026-01-05T08:15:00+01:00"),
    ])
    func aMetersIDOrSerialIsNoTime(id: String, name: String, expected: String) throws {
        #expect(try time(name, ids: [id]) == expected)
    }

    @Test func noIDBeforeOrAfterAPhonesNameChangesItsTime() throws {
        var dice = Dice(seed: 12)
        for _ in 0..<100 {
            let taken = prague.timestamp(Instant(dice.roll(1_300_000_000...1_900_000_000)))
            let other = prague.timestamp(Instant(dice.roll(1_300_000_000...1_900_000_000)))
            let id =
                dice.pick(["", "w-"])
                + dice.pick(["\(other.instant.secondsSince1970)", "\(other.date)", "\(dice.roll(1...9999))"])
            let own = "IMG_" + taken.local.filter { !"-:".contains($0) }.replacing(" ", with: "_")
            let name = dice.pick(["\(id) \(own).jpg", "\(own) \(id).jpg"])
            #expect(try time(name, ids: [id], modified: taken.description) == taken.description, "\(name)")
        }
    }

    @Test(arguments: ["Europe/Prague", "America/New_York", "Australia/Sydney"])
    func theModificationTimeSettlesTheRepeatedHour(zoneName: String) throws {
        let zone = try Zone(named: zoneName)
        let hours = stride(from: try instant("2025-01-01"), to: try instant("2026-01-01"), by: Seconds.hour)
        let change = try #require(hours.first { zone.offset(at: $0) < zone.offset(at: $0 - 1) })
        for moment in stride(from: change - 2 * Seconds.hour, to: change + 2 * Seconds.hour, by: 1200) {
            let taken = zone.timestamp(moment)
            let named = CaptureTime(exif: nil, fileName: taken.local, modified: moment + 40, zone: zone)
            let own = CaptureTime(exif: (taken.local, nil), fileName: "", modified: moment - 40, zone: zone)
            #expect(named.timestamp == taken && own.timestamp == taken)
        }
        let copiedLater = CaptureTime(
            exif: nil, fileName: zone.timestamp(change).local, modified: .distantFuture, zone: zone)
        #expect(copiedLater.instant == change - Seconds.hour)
    }

    private func time(path: String, register: Register = Register([])) throws -> String {
        let parts = path.split(separator: "/").map(String.init)
        return CaptureTime(
            exif: nil, folders: parts.dropLast(), fileName: parts.last ?? "", modified: try instant(Self.fileTime),
            zone: prague, register: register
        ).exact
    }

    @Test(arguments: [
        "gas/2026-01-20/20-05-07.jpg", "20260120/200507.jpg", "2026/01/20/20/05/07.jpg", "2026-01/20/cam1_200507.jpg",
        "2026-01-20/001/jpg/20/05/07[R][0@0][0].jpg", "2026-01-20/pic_001/20.05.07[M].jpg", "2026012020/05M07S.jpg",
        "2026Y01M20D20H/05M07S.jpg", "20.01.2026/20h05m07.jpg", "2026-03-01/2026-01-20/20-05-07.jpg",
        "2026-03-01/IMG_20260120_200507.jpg",
    ])
    func aCamerasFoldersGiveTheDay(path: String) throws { #expect(try time(path: path) == "2026-01-20T20:05:07+01:00") }

    @Test(arguments: [
        "2026-01-20/IMG_1234.jpg", "2026/01/20/IMG_120507.jpg", "Backup 2026-01-20/20-05-07.jpg", "2026-01-20/12.jpg",
        "2026-01-20_030000/200507.jpg", "2026-01-20/000017.jpg", "2026/01/20-05-07.jpg", "2026-01-20/25-61-00.jpg",
    ])
    func aSyncToolsFoldersDoNot(path: String) throws { #expect(try time(path: path) == Self.fileTime) }

    @Test(arguments: ["20260120", "200507"]) func aMetersIDInThePathIsNoTime(id: String) throws {
        let register = Register([Meter(code: id, devices: [Device(typeID: 1)])])
        #expect(try time(path: "20260120/200507.jpg", register: register) == Self.fileTime)
    }

    @Test func aBareDateInThePhotoYieldsOnlyToATimeOnThatDay() {
        func time(_ name: String) -> String {
            CaptureTime(exif: ("2026-01-05", nil), fileName: name, modified: 0, zone: prague).exact
        }
        #expect(time("IMG_20260105_081500.jpg") == "2026-01-05T08:15:00+01:00")
        #expect(time("IMG_20260107_081500.jpg") == "2026-01-05")
    }
}
