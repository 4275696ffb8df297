import Platform
import ReadoutCore
import Testing

/// Editing a field's unit or decimals.
@Suite struct ScaleTests {
    private let site: Site

    init() throws { site = try Site(templates: ["power"]) }

    private func figure(_ from: String, _ to: String) throws -> String {
        let row = try site.usage(from, to)[0]
        return row.text("reason") ?? "\(row.text("usage") ?? "") \(row.text("unit") ?? "")"
    }

    @Test func readingsKeepTheirUnitAndNoFigureSpansTwo() throws {
        try site.importReadings(of: "power", "2025-01-01,100", "2025-02-01,130")
        try site.run("template edit power --set reading.unit=MWh")
        try site.importReadings(of: "power", "2025-03-01,0.2", "2025-04-01,0.3")
        #expect(try site.doubts() == [])
        #expect(try figure("2025-01-01", "2025-02-01") == "30.0 kWh" && figure("2025-03-01", "2025-04-01") == "0.1 MWh")
        #expect(try figure("2025-01-01", "2025-04-01").contains("unit or decimals changed between records 2 and 3"))
        let lines = try site.run("export --template power --stdout").lines
        #expect(lines[0].hasSuffix("reading,status,record,file,reading (version 1)"))
        #expect(lines[1].hasSuffix(",,,accepted,1,,100.0") && lines[3].hasSuffix(",,0.2,accepted,3,,"))
    }

    @Test func aUnitThatWasWrongAllAlongIsMendedByNamingTheTemplate() throws {
        try site.importReadings(of: "power", "2025-01-01,100")
        try site.run("template edit power --set reading.unit=MWh")
        try site.importReadings(of: "power", "2025-02-01,101")
        try site.run("correct 1 --template power")
        #expect(try figure("2025-01-01", "2025-02-01") == "1.0 MWh")
    }

    @Test func anotherSpellingOfTheUnitChangesNothing() throws {
        try site.importReadings(of: "power", "2025-01-01,100")
        try site.run("template edit power --set reading.unit=kwh")
        try site.importReadings(of: "power", "2025-02-01,130")
        #expect(try figure("2025-01-01", "2025-02-01") == "30.0 kwh")
    }

    @Test func aMovedPointSplitsTheSeriesUntilItsPhotosAreReadAgain() throws {
        try site.run("template import", Sample.template("water"))
        try site.ingest(samples: .water1)
        try site.run("template edit water --set reading.decimals=2")
        try site.ingest(samples: .water2)
        #expect(try site.doubts() == [])
        #expect(try site.usage("2026-01-05", "2026-01-12", "--template water").texts("usage") == [nil])
        try site.run("reprocess --apply")
        let values = try site.records().compactMap { $0.reading.flatMap { ExactDecimal($0) } }
        #expect(values.map(\.scale) == [2, 2])
        #expect(
            try site.usage("2026-01-05", "2026-01-12", "--template water").texts("usage") == [
                "\(values[1] - values[0])"
            ])
    }
}
