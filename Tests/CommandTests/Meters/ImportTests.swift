import Platform
import ReadoutCore
import Testing

@Suite struct ImportTests {
    private let site: Site

    init() throws {
        site = try Site(templates: ["water"])
        try site.run("meter import", site.file("meters.csv", "id,template\na,water\nb,water\n"))
    }

    private func importing(_ text: String, _ options: String = "") throws -> Outcome {
        try site.attempt("reading import " + options, site.file("readings.csv", text))
    }

    @Test(arguments: [
        "correct 1 --meter b", "correct 2 --time 2025-02-10", "correct 2 reading=21", "reject 1",
        "meter edit a --rename c",
        "template edit water --set reading.decimals=4", "template edit water --set reading.unit=L",
    ])
    func repeatingAnImportOrAnExportDoublesNothing(change: String) throws {
        let original = "meter,date,value\na,2025-01-02,10\na,2025-02-03 23:30,20\na,2025-03-04T08:00+05:00,30\n"
        func exports() throws -> [String] {
            try CSVDialect.allCases.map { try site.run("export --template water --stdout --dialect \($0.rawValue)") }
        }
        try importing(original).success()
        let older = try exports()
        try site.run(change)
        try site.configure("timezone = 'Europe/Prague'")
        let records = try site.run("records --all --json")
        for file in try [original] + older + exports() {
            #expect(try importing(file).success().hasPrefix("0 readings added, 0 changed"), "\(file)")
        }
        #expect(try site.run("records --all --json") == records)
    }

    @Test func anotherHomesExportIsNotTakenForThisOnesRecords() throws {
        try site.importReadings(of: "a", "2025-01-02,10")
        #expect(
            try importing("taken_at,meter,reading,record\n2025-01-02,b,10,1\n").success().hasPrefix("1 reading added"))
    }

    @Test func aSpreadsheetsTimesAreInTheConfiguredZone() throws {
        try site.configure("timezone = 'Europe/Prague'")
        try site.importReadings(of: "a", "2025-06-30T22:30Z,10", "2025-10-26T00:30Z,20", "2025-10-26T01:30Z,20.1")
        let sheet = try site.run("export --template water --stdout --dialect spreadsheet")
        #expect(
            sheet.lines.dropFirst().map { $0.prefix(16) } == [
                "2025-07-01 00:30", "2025-10-26 02:30", "2025-10-26 02:30",
            ])
        #expect(try importing(sheet).success() == "0 readings added, 0 changed, 3 unchanged\n")
        #expect(try site.run("records").contains("2025-07-01 00:30") && site.run("show 1").contains("2025-07-01 00:30"))
        #expect(
            try site.run("usage --from 2025-07-01 --to 2025-10-26 --dialect spreadsheet").contains(";2025-07-01 00:30"))
        #expect(try site.records()[0].text("taken_at") == "2025-06-30T22:30:00+00:00")
    }

    @Test func aGuessIsNamedAndItsOptionMendsTheSameRecords() throws {
        let file = "meter;date;value\na;25-01-15;16.083\na;25-02-14;16.190\n"
        let guessed = try importing(file)
        #expect(
            guessed.errors.contains("row 2: \"25-01-15\" was taken as 2015-01-25")
                && guessed.errors.contains("--date-order ymd"))
        #expect(guessed.errors.contains("if it is 16083, import again with --decimal-mark comma"))
        let settled = try importing(file, "--date-order ymd --decimal-mark comma")
        #expect(settled.output == "0 readings added, 2 changed, 0 unchanged\n" && settled.warnings.isEmpty)
        #expect(
            try site.records().map { "\($0.text("taken_at")?.prefix(10) ?? "") \($0.reading ?? "")" } == [
                "2025-01-15 16083.000", "2025-02-14 16190.000",
            ])
        #expect(try importing("meter;date;value\nb;31.1.2025;16,083\n").warnings.isEmpty)
    }

    @Test func aHeadingThatIsNearlyKnownIsNamedAndCanBeMapped() throws {
        let file = try site.file("more.csv", "id,template,multipler,tolerance\nc,water,40,±2 %\nd,water,,0.01\n")
        #expect(try site.attempt("meter import", file).errors.contains("--column \"multiplier=multipler\""))
        #expect(try site.attempt("meter import --column multiplier=multipler", file).warnings.isEmpty)
        let meters = try site.json("meter list").suffix(2)
        #expect(
            meters.map { [$0.text("multiplier"), $0.text("tolerance"), $0.text("extras")] } == [
                ["40", nil, "{\"tolerance\":\"±2 %\"}"], ["1", "0.01", "{}"],
            ])
        #expect(
            try site.run("meter import", site.file("list.csv", site.run("meter list --csv"))).contains(" 0 changed"))
        #expect(try site.refusal("meter import --column multiplier=factor", file).contains("no column \"factor\""))
    }

    @Test func allErrorsComeInOneRun() throws {
        let readings = try importing(
            "meter,date,value,note\nz,2025-01-31,1,\na,soon,x,\na,2025-01-31,2,\"a\" guess\nb,2025-01-31,3,\"b, c\"\n")
        #expect(
            readings.errors.lines.map { $0.firstMatch(of: /row \d: \S+ \S+/).map { String($0.output) } } == [
                "row 2: there is", "row 3: \"soon\" is", "row 3: reading: \"x\"", "row 4: a quotation",
            ])
        #expect(try readings.status == 1 && site.records().isEmpty)
        let meters = try site.file("bad.csv", "id,template,medium,multiplier\nc,steam,air,0\n,water,,\n")
        #expect(try site.refusal("meter import", meters).lines.count == 4)
    }

    @Test func aCounterBelowZeroIsRefusedWhenTypedAndFlaggedWhenImported() throws {
        #expect(try site.refusal("reading add a reading=-483.5").contains("below zero"))
        try site.importReadings(of: "a", "2025-01-01,-483.5", "2025-02-01,490")
        #expect(try site.doubts() == ["-483.500 out-of-range"] && site.refusal("accept 1").contains("below zero"))
        #expect(try site.refusal("correct 2 reading=-1 --force").contains("below zero"))
        #expect(try site.usage("2025-01-01", "2025-02-01", "--meter a").texts("usage") == [nil])
    }
}

extension Outcome {
    fileprivate var warnings: [String] { errors.lines.filter { !$0.hasPrefix("Columns: ") } }
}
