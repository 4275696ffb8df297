import FoundationEssentials
import Platform
import ReadoutCore
import Testing

@Suite struct CaptureTimeTests {
    @Test func aTimeInXMPIsFoundInEveryFormat() throws {
        let site = try Site(settings: "timezone = 'Europe/Prague'")
        let taken = "=2021:04:11 15:47:53+02:00"
        let files: [(name: FilePath, options: [String])] = [
            ("a.jpg", ["-XMP-exif:DateTimeOriginal" + taken, "-XMP-xmp:CreateDate=2024:01:01 10:00:00"]),
            ("short.jpg", ["-api", "Compact=Shorthand", "-XMP-xmp:CreateDate=2021:04:11 15:47:53"]),
            ("blank.jpg", ["-EXIF:DateTimeOriginal#=0000:00:00 00:00:00", "-XMP-xmp:CreateDate" + taken]),
            ("both.jpg", ["-EXIF:DateTimeOriginal=2021:04:11 15:47:53", "-XMP-xmp:CreateDate=2024:01:01 10:00:00"]),
            ("a.png", ["-XMP-photoshop:DateCreated" + taken]), ("a.webp", ["-XMP-xmp:CreateDate" + taken]),
            ("a.tiff", ["-XMP-xmp:CreateDate" + taken]), ("a.heic", ["-XMP-xmp:CreateDate" + taken]),
        ]
        for (name, options) in files {
            _ = try site.converted(Sample.scrap(1), as: site.inbox / name)
            let arguments = ["exiftool", "-overwrite_original", "-XMP-xmp:ModifyDate=2025:01:01 10:00:00"] + options
            try Process(arguments.map { FilePath($0) } + [site.inbox / name]).finish().success()
        }
        try site.run("watch --once")
        #expect(try site.records().texts("taken_at") == files.map { _ in "2021-04-11T15:47:53+02:00" })
    }

    @Test func anIDThatLooksLikeATimeNamesTheMeterAndNotTheTime() throws {
        let site = try Site(templates: ["water"])
        try site.run("meter add 20110523 --template water")
        try site.ingest([("20110523 IMG-20260105-WA0001.jpg", Sample.water1.bytes)])
        let record = try site.records()[0]
        #expect(record.text("meter") == "20110523" && record.text("taken_at")?.hasPrefix("2026-01-05") == true)
    }

    @Test func anUploadsTimeBeatsItsName() throws {
        let server = try ServedSite()
        let cases = [
            ("IMG_20200101_120000.jpg", "2026-01-05T09:15:00%2B01:00", "2026-01-05T08:15:00+00:00", "false"),
            ("1500000000.jpg", "2009-01-05T08:15:00Z", "2009-01-05T08:15:00+00:00", "false"),
            ("IMG_20200101_120000.jpg", "2026-01-06", "2026-01-06T00:00:00+00:00", "true"),
        ]
        for (number, (name, stated, time, isBareDate)) in cases.enumerated() {
            let record = try server.ask("POST /api/photos?name=\(name)&taken_at=\(stated)", body: Sample.scrap(number))
            #expect(record.json.text("taken_at") == time && record.json.text("date_only") == isBareDate)
        }
    }
}
