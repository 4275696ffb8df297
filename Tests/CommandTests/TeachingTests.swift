import Platform
import ReadoutCore
import Testing

@Suite struct TeachingTests {
    private static func reference(_ name: String) -> FilePath { Sample.template(name).parent / "reference.jpg" }

    private func siteWithoutTextModels() throws -> Site {
        let site = try Site()
        site.environment["READOUT_MODELS"] = nil
        return site
    }

    /// The sample panel, with its second value painted over its third.
    private func panelWithTwins(in site: Site) throws -> FilePath {
        let template = try Template(json: Sample.template("panel").data)
        let corners = try ["good", "rejected"].map { try #require(template.references[0].placements[$0]).points[2] }
        let (from, to) = (corners[0], corners[1])
        try tool(
            "convert", Self.reference("panel"), "(", "+clone", "-crop",
            FilePath("150x50+\(Int(from.x) - 156)+\(Int(from.y) - 54)"), ")", "-geometry",
            FilePath("+\(Int(to.x) - 156)+\(Int(to.y) - 54)"), "-composite", site.folder / "twins.jpg")
        return site.folder / "twins.jpg"
    }

    private func top(of field: String, in site: Site) throws -> Double {
        try site.run("template export press exported")
        let template = try Template(json: (site.folder / "exported/template.json").data)
        return try #require(template.references[0].placements[field]).points[0].y
    }

    @Test func aTaughtCounterReadsOtherPhotos() throws {
        let site = try siteWithoutTextModels()
        try site.run(
            "template new water --field reading=482,116 --field serial=W-2604815 --record", Self.reference("water"))
        let template = try site.json("template show water")[0]
        #expect(["kind", "digits", "decimals"].map { template.field("reading").text($0) } == ["drums", "8", "3"])
        #expect(template.field("reading")["cumulative"]?.text == "true")
        #expect(template.field("serial")["identifies"]?.text == "true")
        #expect(try site.records().map(\.reading) == ["482.116"])
        #expect(try tool("identify", site.home / "pictures/water.jpg").contains("JPEG 1024x768"))
        #expect(
            try site.json("template test water", Sample.water2.path, Sample.water3.path).map(\.reading) == [
                "485.962", "488.340",
            ])
        #expect(try site.refusal("template new water --field reading=1", Sample.water1.path).contains("--replace"))
    }

    @Test func aDisplayTurnedOnItsSideIsTaughtWithAFloatingPoint() throws {
        let site = try siteWithoutTextModels()
        try tool("convert", Self.reference("power"), "-rotate", "90", site.folder / "turned.jpg")
        try site.run("template new power turned.jpg --field", "reading=20418.6 kWh")
        let field = try site.json("template show power")[0].field("reading")
        #expect(["kind", "unit", "decimals"].map { field.text($0) } == ["segments", "kWh", nil])
        #expect(try site.json("template test power", Sample.power2.path).map(\.reading) == ["20531.9"])
    }

    @Test func equalValuesGoByLabelOrElseTopToBottom() throws {
        let site = try Site()
        let photo = try panelWithTwins(in: site)
        try site.run("template new press --field first=1188 --field second=1188", photo)
        #expect(try top(of: "first", in: site) < top(of: "second", in: site))
        try site.run("template new press --replace --field second=1188 --field", "first=1188@rejected parts", photo)
        #expect(try top(of: "first", in: site) > top(of: "second", in: site))
    }

    @Test func onATerminalAValueInTwoPlacesIsAskedAbout() throws {
        let site = try Site()
        let terminal = try PseudoTerminal(
            [Site.binary, "template", "new", "press", panelWithTwins(in: site), "--field", "rejected=1188"],
            environment: site.environment)
        #expect(try terminal.expect("Which is rejected? [1]").contains("Rejected parts"))
        try terminal.type("7\n")
        try terminal.expect("is not a number from 1 to 2")
        try terminal.type("2\n")
        try terminal.expect("first record? [y/N]")
        try terminal.type("n\n")
        try terminal.expect("Try it with")
        #expect(try site.json("template test press", Sample.panel1.path)[0].field("rejected").text("value") == "21")
        #expect(try site.records().isEmpty)
    }

    @Test func withoutFieldsItListsWhatItCanReadAndAsks() throws {
        let site = try siteWithoutTextModels()
        let terminal = try PseudoTerminal(
            [Site.binary, "template", "new", "press", Self.reference("panel")], environment: site.environment)
        let list = try terminal.expect("Which to keep?").lines
        let numbers = try ["1204", "47.5"].map { value in
            try #require(list.first { $0.contains(value) }).trimmed.prefix(while: \.isNumber)
        }
        try terminal.type(numbers.joined(separator: ", ") + "\n")
        try terminal.expect("A name for 1204?")
        try terminal.type("status\ntotal\n")
        try terminal.expect("is a column of every export")
        try terminal.expect("A name for 47.5?")
        try terminal.type("oil\ny\n")
        try terminal.expect("Try it with")
        #expect(try site.records().map { $0.list("fields").texts("value") } == [["1204", "47.5"]])
        #expect(
            try site.json("template test press", Sample.panel2.path)[0].list("fields").texts("value") == [
                "958", "45.9",
            ])
    }

    @Test func aTemplateThatCannotReadItsPhotoIsNotSaved() throws {
        let site = try siteWithoutTextModels()
        let missing = try site.refusal("template new power --field reading=73550.2", Self.reference("power"))
        #expect(missing.contains("\"73550.2\" was not found") && missing.contains("readout models fetch"))
        let wrong = try site.refusal(
            "template new power --field reading=20418.6 --set reading.decimals=3", Self.reference("power"))
        #expect(wrong.contains("was not saved"))
        #expect(try site.json("template list").isEmpty)
    }

    @Test func tryingATemplateSaysInWordsWhatIsWrong() throws {
        let site = try Site(templates: ["water", "power"])
        try tool("convert", Self.reference("water"), "-crop", "640x768+0+0", site.folder / "cut.jpg")
        let reports = try site.run(
            "template test water", Sample.water1.path, Sample.blurredWater.path, "cut.jpg", Sample.power1.path
        )
        .split(separator: "\n\n")
        try #require(reports.count == 4)
        for (report, words) in zip(reports, [": fine", "too blurred", "outside the photo", "another device"]) {
            #expect(report.contains(words))
        }
        #expect(try site.files(in: "pictures").count == 4)
        #expect(try site.records().isEmpty)
    }
}
