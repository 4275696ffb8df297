import FoundationEssentials
import Platform
import ReadoutCore
import Testing

@Suite struct MeterTests {
    private let site: Site

    init() throws { site = try Site(templates: ["water", "power"]) }

    @Test func aSpreadsheetsRegisterIsImportedAndCanBeRepeated() throws {
        let file = try site.file(
            "meters.csv",
            "\u{feff}Meters of No. 7;;;;;\r\n\r\nID;Template;SERIAL;Multiplier;Account;Key Box\r\n1a;water;00123;2,5;Flat 1;\"4; left\"\r\n;;;;;\r\n10;power;;;;\r\n"
        )
        #expect(try site.run("meter import", file) == "2 meters added, 0 changed, 0 unchanged\n")
        #expect(try site.run("meter import", file) == "0 meters added, 0 changed, 2 unchanged\n")
        let meter = try site.json("meter show 1A")[0]
        #expect(
            [meter.text("serial"), meter.text("multiplier"), meter.text("extras", "Key Box")] == [
                "00123", "2.5", "4; left",
            ])
        try site.run("meter edit 1a --account Flat-1b --account-from 2026-03-01 --schedule monthly")
        let other = try Site(templates: ["water", "power"])
        try other.run("meter import", other.file("copy.csv", site.run("meter list --dialect spreadsheet")))
        #expect(try other.run("meter list --json") == site.run("meter list --json"))
    }

    @Test(arguments: [
        ("b,steam,,", "row 3: there is no template \"steam\""), ("A,power,,", "row 3: the id \"A\" is also in row 2"),
        (",water,,", "row 3: it has no id"),
        ("b,water,007,", "row 3: the serial \"007\" of b is also that of a"),
        ("b,water,1.2E+11,", "row 3: serial: a spreadsheet has rounded"),
        ("b,water,,0", "row 3: multiplier: "),
    ])
    func aBadRowIsNamedAndNothingIsImported(row: String, message: String) throws {
        #expect(
            try site.refusal(
                "meter import", site.file("bad.csv", "id,template,serial,multiplier\na,water,7,\n\(row)\n")
            ).contains(message))
        #expect(try site.json("meter list").isEmpty)
    }

    @Test func pastReadingsAreImportedTheSameWay() throws {
        try site.run("meter add a --template water")
        let text = "Readings;;\nMeter;Date;Reading\na;31.12.2025;1.234,5\n\na;31.1.2026 18:00;1240,125\n"
        #expect(
            try site.refusal("reading import", site.file("bad.csv", text + "z;1.2.2026;5\n")).contains(
                "row 6: there is no meter") && site.records().isEmpty)
        #expect(
            try site.refusal("reading import", site.file("bad.csv", "meter,date,value\na,01/02/2026,5\n")).contains(
                "--date-order"))
        for _ in 1...2 { try site.run("reading import", site.file("past.csv", text)) }
        try site.run("reading add a 1250 --time 2026-03-01")
        #expect(
            try site.records().map { [$0.reading, $0.text("origin")] } == [
                ["1234.500", "imported"], ["1240.125", "imported"], ["1250.000", "manual"],
            ])
    }

    @Test func aPhotoFindsItsMeterBySerialFolderOrNameAndIsNeverGuessed() throws {
        try site.run(
            "meter import",
            site.file(
                "meters.csv",
                "id,template,serial\ncold,water,W-2604815\nhot,water,W-2604816\neast,power,\nwest,power,\n"))
        try site.ingest([
            ("a.jpg", Sample.water1.copy(1)), ("hot/b.jpg", Sample.water1.copy(2)),
            ("east/c.jpg", Sample.power1.copy(1)),
            ("d west.jpg", Sample.power1.copy(2)), ("e.jpg", Sample.power1.copy(3)),
        ])
        let found = try site.records().sorted { $0.text("file") ?? "" < $1.text("file") ?? "" }
        #expect(
            found.map { $0.text("meter") ?? $0.flags.joined() } == [
                "cold", "meter-conflict", "east", "west", "unknown-meter",
            ])
        #expect(try site.refusal("accept \(found[4].id)").contains("its meter is not known"))
        #expect(try site.refusal("correct \(found[4].id) --meter north").contains("--register adds it"))
        #expect(try site.json("correct \(found[4].id) --meter north --register").texts("status") == ["reviewed"])
        #expect(try site.records("--meter north").count == 1)
    }

    @Test func aPrintedLabelIdentifiesItsMeterEvenAfterRenaming() throws {
        for id in ["cellar", "<attic>"] { try site.run("meter add \(id) --template power") }
        try site.run("meter labels <attic> --output labels.html")
        let page = try (site.folder / "labels.html").contents
        #expect(!page.contains("<attic>"))
        let drawing = try #require(page.firstMatch(of: /<svg.*<\/svg>/)?.output)
        try tool(
            "rsvg-convert", "--width", "150", "--output", site.folder / "label.png",
            site.file("label.svg", String(drawing)))
        let photo = try site.converted(
            Sample.power1.bytes, "( label.png -rotate 7 ) -gravity southeast -geometry +15+15 -composite", as: "a.jpg")
        try site.run("meter edit <attic> --rename loft")
        try site.ingest([("a.jpg", photo)])
        #expect(try site.records().map { [$0.text("meter"), $0.text("identified_by")] } == [["loft", "[\"label\"]"]])
    }

    @Test func registeringAMeterSortsTheRecordsThatWaitForIt() throws {
        try site.ingest(samples: .water1, .power1)
        try site.run("meter add hot --template water --serial W-7777777")
        #expect(
            try site.attempt("meter add main --template power").errors.contains("--adopt") && site.doubts().count == 2)
        try site.run("meter add cold --template water --serial w2604815")
        try site.run("meter edit main --adopt")
        #expect(
            try site.records().map { [$0.text("meter"), $0.status] } == [["cold", "accepted"], ["main", "accepted"]])
    }

    @Test func aRetiredMeterIsBilledToItsLastDayAndThenLeftAlone() throws {
        try site.run("meter add a --template power --schedule monthly")
        try site.importReadings(of: "a", "2026-01-01,10", "2026-01-20 12:00,25")
        try site.run("meter retire a --on 2026-01-20")
        #expect(try site.usage("2026-01-01", "2026-07-01", "--meter a").texts("usage") == ["15.0"])
        #expect(try site.usage("2026-07-01", "2026-08-01", "--meter a").texts("reason") == ["retired on 2026-01-20"])
        #expect(try site.json("due").isEmpty && site.refusal("reading add a 30").contains("was retired"))
    }
}
