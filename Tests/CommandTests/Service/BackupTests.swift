import FoundationEssentials
import Platform
import ReadoutCore
import Testing

@Suite struct BackupTests {
    private let site: Site
    private var copy: FilePath { site.folder / "copy" }

    init() throws {
        site = try Site(templates: ["water"])
        try site.run("reading add water 10 --time 2025-01-01")
    }

    @Test(arguments: [
        ("reading add water 20 --time 2025-02-01", "", "1 record"), ("reject 1", "", "1 decision"),
        ("reading add water 20 --time 2025-02-01", "reading add water 21 --time 2025-02-01", " decision"),
        ("meter add cellar --template water", "", "1 meter"),
        ("template edit water --set reading.max=9000", "", "1 template version"),
    ])
    func aHomeThatHasGoneBackDoesNotReplaceItsBackup(lost: String, since: String, loss: String) throws {
        let older = try (site.home / "readout.db").data
        try site.run(lost)
        try site.run("backup copy")
        let good = try (copy / "readout.db").data
        try (site.home / "readout.db").overwrite(older)
        if !since.isEmpty { try site.run(since) }
        #expect(try site.refusal("backup copy").contains(loss) && (copy / "readout.db").data == good)
        #expect(try !copy.entries().contains { $0.text.contains("pending") })
    }

    @Test func anEmptyHomeDoesNotReplaceABackupOrItsSettings() throws {
        try site.run("backup copy")
        let other = try Site(settings: "retention.photo_days = 1")
        #expect(try other.refusal("backup", copy).contains("is left as it is"))
        #expect(try site.records("--home copy").count == 1)
        #expect(try (copy / "readout.toml.saved").data == (site.home / "readout.toml").data)
    }

    @Test(arguments: [
        ("UPDATE readings SET result = '#'", "lacks 1 machine reading"),
        ("UPDATE records SET capture_source = '#' WHERE id = 1", "lacks 1 record"),
        ("UPDATE reference_photos SET bytes = x'00'", "lacks 1 reference photo"),
        ("UPDATE devices SET multiplier = '#'", "meter cellar is damaged"),
    ])
    func aDamagedRowDoesNotReplaceItsSoundCopy(change: String, reason: String) throws {
        try site.run("meter add cellar --template water")
        try site.ingest([("a.jpg", Sample.scrap(1))])
        try site.run("backup copy")
        try site.damage(change)
        #expect(try site.refusal("backup copy").contains(reason))
        try site.run("check --home copy")
    }

    @Test func damageInTheBackupIsMendedAndDamageInTheHomeIsNotCopied() throws {
        try site.ingest([("1.jpg", Sample.scrap(1)), ("2.jpg", Sample.scrap(2)), ("bad.jpg", Data("text".utf8))])
        try site.run("backup copy")
        let photos = try site.files(in: "archive").map { "archive" / FilePath($0) }
        for file in [copy / photos[0], site.home / photos[1], copy / "failed/bad.jpg"] {
            try file.overwrite(Data(file.data.reversed()))
        }
        #expect(try site.run("backup copy").contains("Mended 1 damaged photo"))
        #expect(try site.run("check --home copy").contains("2 photos are sound"))
        #expect(try (copy / "failed/bad.jpg").contents == "text")
        try (copy / photos[1]).remove()
        #expect(try site.attempt("backup copy").output.contains("is damaged"))
    }

    @Test func aBackupThatCannotBeReadIsKeptBesideTheNewOne() throws {
        try site.run("backup copy")
        let rot = String(repeating: "rot", count: 5000)
        try (copy / "readout.db").write(rot)
        #expect(try site.run("backup copy").contains("could not be read") && site.records("--home copy").count == 1)
        #expect(try copy.entries().filter { $0.text.contains("damaged") }.map { try (copy / $0).contents } == [rot])
    }
}
