import FoundationEssentials
import Platform
import ReadoutCore
import Testing

/// Meters that have no template, from their first photo to a later month.
@Suite struct NoTemplateTests {
    private let site: Site
    /// They show 7352.418 and 7391.056 on the meter 40718263, and 214.670 on 40718264.
    private let (january, february, neighbour): (Data, Data, Data)

    init() throws {
        site = try Site()
        january = try Sample.untaughtGas.data
        february = try Sample.fixture("gas-later").data
        neighbour = try Sample.fixture("gas-barcode").data
    }

    private func summaries() throws -> [String] {
        try site.records().map { ([$0.text("meter") ?? "-", $0.reading ?? "?"] + $0.flags).joined(separator: " ") }
    }

    @Test func readNamesTheKindAndTheUnit() throws {
        let wall = site.folder / "wall.jpg"
        try wall.overwrite(Sample.scrap(1))
        let results = try site.json("read", Sample.untaughtGas, wall)
        let field = results[0].field("reading")
        #expect(["value", "kind", "unit"].map { field.text($0) } == ["7352.418", "drums", "m³"])
        #expect(results[0].text("template") == nil && field.flags.isEmpty)
        #expect(results[1].list("fields").isEmpty && results[1].flags == ["no-reading"])
    }

    @Test func aListAndPhotosAreAllThatABillNeeds() throws {
        try site.run("meter import", site.file("m.csv", "id,serial,medium\na,40718263,gas\nb,40718264,gas\n"))
        try site.importReadings(of: "b", "2026-01-01,200")
        try site.ingest([
            ("x 2026-01-01.jpg", january), ("y 2026-02-01.jpg", february), ("z 2026-02-01.jpg", neighbour),
        ])
        #expect(try summaries().sorted() == ["a 7352.418", "a 7391.056", "b 200", "b 214.670"])
        let bill = try site.usage("2026-01-01", "2026-02-01")
        #expect(bill.texts("usage") == ["38.638", "14.670"] && bill.texts("unit") == ["m³", "m³"])
        #expect(bill.texts("field") == ["reading", "reading"] && bill.texts("template") == [nil, nil])
        #expect(try site.run("meter show a").contains("no template, 8 drums, 3 decimals, m³"))
        try site.run("export")
        #expect(try site.exported("_meters").count == 5)
        #expect(try site.json("template list").isEmpty)
        try site.run("check")
    }

    @Test func aStrangerShowsWhatWasFoundAndOneKeyRegistersIt() throws {
        try site.ingest([("x 2026-01-01.jpg", january)])
        try site.ingest([("y 2026-02-01.jpg", february)])
        #expect(try summaries() == ["- 7352.418 no-template", "- 7391.056 no-template"])
        #expect(try site.records()[0].field("serial").text("value")?.hasSuffix("40718263") == true)
        #expect(try site.refusal("accept 1").contains("--meter ID"))
        try site.run("review", input: "n\n")
        #expect(try summaries() == ["40718263 7352.418", "40718263 7391.056"])
        #expect(try site.records().map(\.status) == ["reviewed", "accepted"])
    }

    @Test func aMeterThatIsRegisteredLaterGetsItsPhotos() throws {
        try site.ingest([("x 2026-01-01.jpg", january), ("cellar/y 2026-02-01.jpg", neighbour)])
        try site.run("meter add a --serial 40718263")
        try site.run("meter add cellar")
        #expect(try summaries() == ["a 7352.418", "cellar 214.670"])
    }

    @Test func theOnlyMeterCanAdoptThePhotosThatNameNone() throws {
        try site.ingest([("x 2026-01-01.jpg", january)])
        try site.run("meter add a --adopt")
        #expect(try summaries() == ["a 7352.418"])
    }

    @Test func aFolderDoesNotOverruleAnotherMetersSerial() throws {
        try site.run("meter import", site.file("m.csv", "id,serial\na,40718263\nb,40718264\n"))
        try site.ingest([("b/2026-01-01.jpg", january)])
        #expect(try summaries() == ["- 7352.418 no-template meter-conflict"])
    }

    @Test func aPhotoThatFitsNotItsMetersTemplateKeepsTheMeter() throws {
        try site.run("template import", Sample.template("power"))
        try site.run("meter add a --template power")
        try site.ingest([("a/2026-01-01.jpg", Sample.water1.bytes)])
        #expect(try summaries() == ["a 483.507 no-template"])
        #expect(try site.usage("2026-01-01", "2026-02-01")[0].text("start", "value") == nil)
        try site.run("correct 1 reading=483.5")
        #expect(try summaries() == ["a 483.5"] && site.records()[0].text("template") == "power")
    }

    @Test func theirExportIsWrittenOnlyOnceThereAreAnyAndThenKeptUp() throws {
        try site.run("template import", Sample.template("water"))
        #expect(try !site.run("export").contains("_meters"))
        try site.run("meter add a")
        try site.run("reading add a 5 --time 2026-02-01")
        #expect(try site.run("export --template _meters").contains("_meters.csv: 1 row"))
        try site.run("export")
        try site.run("meter edit a --template water")
        #expect(try site.run("export").contains("_meters.csv: 0 rows"))
        #expect(try site.refusal("meter add b --template _meters").contains("no template"))
    }

    @Test func aTypedValueIsFlaggedAndStillShownIfADeviceWithATemplateTakesItsTime() throws {
        try site.run("template import", Sample.template("water"))
        try site.run("meter add a")
        try site.run("reading add a 9 --time 2026-04-01")
        try site.run("meter replace a --template water --time 2026-03-01 --closing 6 --opening 0")
        #expect(try summaries().contains("- 9 meter-conflict"))
    }

    @Test(arguments: [("2023-12-01", false), ("2025-02-01", true)])
    func aPhotoFromNewYearsDayIsDoubtedOnlyFarBehindTheOtherReadings(newest: String, isDoubted: Bool) throws {
        try site.run("meter add a")
        try site.run("meter add b")
        try site.run("reading add b 5 --time \(newest)")
        try site.ingest([("a/IMG_20240101_100000.jpg", january)])
        #expect(try summaries().contains(isDoubted ? "a 7352.418 reset-clock" : "a 7352.418"))
    }

    @Test func anotherDeviceInTheMetersFolderIsFlagged() throws {
        try site.run("meter add a")
        try site.ingest([("a/2026-01-01.jpg", january)])
        try site.ingest([("a/2026-02-01.jpg", Sample.power1.bytes)])
        #expect(try summaries() == ["a 7352.418", "a 20467.3 other-format jump"])
    }

    @Test func aDisplayThatShowsThePowerIsNotTakenForTheCounter() throws {
        let withoutH = "-region 24x36+762+318 -fill rgb(156,157,142) -colorize 100 +region"
        let energy = try (Sample.template("power").parent / "reference.jpg").data
        let power = try site.converted(energy, withoutH, as: "power.jpg")
        try site.run("meter add a --medium electricity")
        try site.ingest([("a/2026-01-01.jpg", power)])
        #expect(try summaries() == ["a 20418.6 other-format"])
        try site.run("correct 1 reading=20400.0")
        try site.ingest([("a/2026-02-01.jpg", Sample.power1.bytes)])
        #expect(try summaries() == ["a 20400.0", "a 20467.3"])

        try site.run("meter add b --unit kW")
        try site.ingest([("b/2026-01-01.jpg", try site.converted(power, "-quality 90", as: "again.jpg"))])
        #expect(try summaries().contains("b 20418.6"))
    }

    @Test func aCorrectedPointHoldsForTheMetersOtherPhotos() throws {
        try site.run("meter add a --serial 40718263")
        try site.ingest([("x 2026-01-01.jpg", january)])
        try site.ingest([("y 2026-02-01.jpg", february)])
        try site.run("correct 1 reading=73524.18")
        #expect(try summaries() == ["a 73524.18", "a 73910.56"])
        try site.run("reject 1")
        #expect(try summaries()[1] == "a 7391.056")
        try site.run("meter edit a --decimals 2")
        #expect(try summaries()[1] == "a 73910.56")
    }

    @Test func aStatedFormatSurvivesTheListAndOtherColumnsStayTheUsers() throws {
        try site.run("meter import", site.file("m.csv", "id,unit,decimals\na,ft3,2\n"))
        #expect(try site.run("meter show a").contains("2 decimals, ft³"))
        let other = try Site()
        try other.run("meter import", other.file("copy.csv", site.run("meter list --csv")))
        #expect(try other.run("meter list --json") == site.run("meter list --json"))
        try site.run("meter import", site.file("flats.csv", "id,unit\nb,Flat 12\n"))
        #expect(try site.json("meter show b")[0].text("extras", "unit") == "Flat 12")
        #expect(try site.refusal("meter edit a --digits 2").contains("more than decimals"))
    }

    @Test func aReplacementHasAFormatOfItsOwn() throws {
        try site.run("meter add a --medium gas")
        try site.ingest([("a/2026-01-01.jpg", january)])
        try site.run("meter replace a --closing 7360 --opening 1180 --time 2026-01-15")
        try site.ingest([
            ("a/2026-02-01.jpg", Sample.fixture("dials/reference").data)
        ])
        #expect(try site.usage("2026-01-01", "2026-02-01").texts("usage") == ["14.582"])
    }

    @Test func aMeterMovesToATemplateWithItsSeriesWhole() throws {
        try site.run("meter add a --serial W-2604815")
        try site.importReadings(of: "a", "2025-12-29,480")
        try site.ingest(samples: .water1)
        try site.run("period close --from 2025-12-29 --to 2026-01-05")
        try site.run("template import", Sample.template("water"), Sample.template("power"))
        // The make has a template now, but this meter has none yet.
        try site.ingest(samples: .water2)
        #expect(try site.records().texts("template") == [nil, nil, nil])
        #expect(try site.refusal("meter edit a --template power").contains("counts m³"))
        try site.run("meter edit a --template water")
        try site.ingest(samples: .water3)
        #expect(try summaries() == ["a 480", "a 483.507", "a 485.962", "a 488.340"])
        #expect(try site.records().allSatisfy { $0.text("template") == "water" && $0.status == "accepted" })
        #expect(try site.usage("2025-12-29", "2026-01-19", "--meter a").texts("usage") == ["8.340"])
        #expect(try site.usage("2025-12-29", "2026-01-05", "--meter a").texts("adjustment") == ["0.000"])
    }

    @Test func readingAgainImprovesACarriedValueButNotAPersons() throws {
        let photo = try Sample.fixture("dials-carry").data
        let dials = Sample.fixture("dials-carry").parent / "dials"
        try site.run("meter add a")
        try site.ingest([("a/2026-01-01.jpg", try (dials / "reference.jpg").data), ("a/2026-02-01.jpg", photo)])
        try site.run("correct 2 reading=1189")
        try site.run("template import", dials)
        try site.run("meter edit a --template dials")
        #expect(try summaries() == ["a 1187", "a 1189"])
        try site.run("reprocess --apply")
        let values = try site.records().map { $0.reading.flatMap { Double($0) } ?? 0 }
        #expect(abs(values[0] - 1187.253) < 0.001 && values[1] == 1189)
    }

    @Test func allRowsAreListedOnRequest() throws {
        let photo = Sample.fixture("table-one-tariff")
        let fields = try site.json("read --all", photo)[0].list("fields")
        #expect(fields.texts("name") == ["row-1", "row-2", "reading"])
        #expect(fields.texts("value") == ["14:35", "0.0", "5217.4"])
        #expect(try site.run("read --all", photo).contains("reading=5217.4 kWh"))
        #expect(try site.refusal("read --all --template", Sample.template("water"), photo).contains("leave out"))
    }

    @Test func teachingPlacesThePointThatWasNotTyped() throws {
        let outcome = try site.attempt("template new gas", Sample.untaughtGas, "--field", "reading=07352418")
        #expect(try outcome.success().contains("decimals=3"))
        #expect(outcome.errors.contains("is read as 7352.418, not 07352418"))
        #expect(
            try site.refusal("template new other", Sample.untaughtGas, "--field", "reading=07399.118").contains(
                "but \"07352.418\" was"))
    }
}
