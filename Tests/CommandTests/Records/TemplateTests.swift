import FoundationEssentials
import Platform
import ReadoutCore
import Testing

@Suite struct TemplateTests {
    @Test func anExportedTemplateIsWhatWasImported() throws {
        let site = try Site(templates: ["water"])
        try site.run("template export water out")
        let original = try Template(json: Sample.template("water").data)
        #expect(try Template(json: (site.folder / "out/template.json").data) == original)
        #expect(
            try (site.folder / "out/reference.jpg").data == (Sample.template("water").parent / "reference.jpg").data)
        #expect(try site.run("template import out").contains("version 2"))
        #expect(try tool("sqlite3", site.home / "readout.db", "SELECT version_id FROM reference_features") == "2\n")
    }

    @Test func aBadFileIsRefusedWithItsKeyAndNothingIsImported() throws {
        let site = try Site(templates: ["water"])
        try site.run("template export water out")
        let text = try (site.folder / "out/template.json").contents
        for (old, new, message) in [
            ("reference.jpg", "gone.jpg", "photo: cannot open"),
            ("[745, 311], [745, 372]", "[7450, 311], [7450, 372]", "outside the upright photo"),
        ] {
            #expect(
                try site.refusal(
                    "template import", Sample.template("power"),
                    site.file("out/bad.json", text.replacing(old, with: new))
                ).contains(message))
        }
        #expect(try site.json("template list").texts("name") == ["water"])
    }

    @Test func aChangeMakesAVersionAndRenamingBreaksNoSeries() throws {
        let site = try Site(templates: ["water"])
        try site.ingest(samples: .water1)
        try site.run("template edit water --rename cellar --rename-field reading=volume --set volume.max=900")
        try site.ingest(samples: .water2)
        #expect(try site.records().texts("template_version") == ["1", "2"])
        #expect(
            try site.exported("cellar")[0] == "taken_at,meter,volume,serial,status,record,file"
                && site.files(in: "exports") == ["cellar.csv"])
        #expect(try site.usage("2026-01-05", "2026-01-12").texts("usage") == ["2.455"])
        #expect(
            try site.refusal("template edit cellar --set volume.digits=99").contains("digits: must be a whole number"))
    }

    @Test func anEditorMayChangeATemplateAndAMistakeKeepsTheWork() throws {
        let site = try Site(templates: ["power"])
        site.environment["EDITOR"] = "sed -i s/kWh/MWh/"
        try site.run("template edit power")
        #expect(try site.json("template show power")[0].field("reading").text("unit") == "MWh")
        site.environment["EDITOR"] = "sed -i s/unit/unti/"
        let message = try site.refusal("template edit power")
        let kept = try #require(message.firstMatch(of: /template import (.*)`/)?.1)
        #expect(try message.contains("unti: unknown key") && FilePath(String(kept)).contents.contains("unti"))
    }

    @Test func showHasTheLastFiveRecordsAndRemovingKeepsThem() throws {
        let site = try Site(templates: ["power"])
        try site.importReadings(of: "power", (1...7).map { "2026-01-0\($0),\($0)" })
        #expect(
            try site.json("template show power")[0].list("records").map(\.reading) == [
                "3.0", "4.0", "5.0", "6.0", "7.0",
            ])
        try site.run("template remove power")
        try site.ingest(samples: .power1)
        #expect(
            try site.json("template list").isEmpty && site.exported("power").count == 8
                && site.doubts() == ["20467.3 no-template"])
    }

    @Test(arguments: [true, false])
    func anUnmatchedPhotoIsReadAgainWhenItsTemplateComes(whileWatching: Bool) throws {
        let site = try Site()
        try site.ingest(samples: .water1, .power1)
        let daemon = whileWatching ? try site.daemon() : nil
        try site.run("template import", Sample.template("water"))
        try daemon?.expect("accepted: water")
        #expect(
            try site.records().map { [$0.reading, $0.status] } == [["483.507", "accepted"], ["20467.3", "flagged"]])
    }

    @Test func reprocessingShowsFirstAndNeverOverridesAPerson() throws {
        let site = try Site(templates: ["water"])
        try site.ingest(samples: .water1, .water2, .water3)
        let ids = try site.records().map(\.id)
        try site.run("accept \(ids[0])")
        try site.run("template edit water --set reading.decimals=2")
        try site.run("reject \(ids[2])")
        let before = try site.run("records --json")
        let changes = try site.json("reprocess")
        #expect(try changes.contains { $0["after"]?.reading == "4859.62" } && site.run("records --json") == before)
        try site.run("reprocess --apply")
        let after = try site.records()
        #expect(
            after.prefix(2).map(\.reading) == ["483.507", "4859.62"] && after[0].status == "reviewed"
                && after[2].status == "rejected")
        #expect(
            try tool("sqlite3", site.home / "readout.db", "SELECT count(*) FROM readings WHERE record_id = \(ids[1])")
                == "2\n")
    }
}
