import FoundationEssentials
import Glibc
import Platform
import ReadoutCore
import Storage
import Testing

@Suite struct FaultTests {
    private let site: Site

    init() throws {
        site = try Site()
        try site.allowFaults()
    }

    private func poison(_ effect: String) throws -> Data {
        try site.converted(Sample.scrap(0), as: "poison.png") + effect.utf8
    }

    @Test(arguments: [
        (Site.Fault.full, "", "No space left"), (.readOnly, "archive", "Read-only file system"),
        (.full, "readout.db", "disk is full"),
    ])
    func photosWaitUntilTheDiskWorksAgain(fault: Site.Fault, place: String, cause: String) throws {
        // Out of the fault's reach.
        try site.configure("folders.failed = '\(site.folder)/failed'")
        // Leaves the chores nothing to write while the fault begins.
        try site.run("watch --once")
        let daemon = try site.daemon()
        try site.begin(fault, below: site.home / FilePath(place))
        try site.begin(.trace, below: site.inbox)
        for number in 1...3 { try site.drop(Sample.scrap(number), as: "\(number).jpg") }
        #expect(try daemon.expect("storing photos: ").contains(cause))
        // Files settle in the order of their coming, so the photos have had their chance to leave wrongly when this
        // one is set aside. Nothing is read in the pause between two tries, so each such file also spans a try.
        for name in ["first.txt", "second.txt"] {
            try site.drop(Data("no photo".utf8), as: FilePath(name))
            try daemon.expect("\(name): set aside")
            try eventually("\(name) has left the inbox") { try site.inbox.entries().count == 3 }
        }
        #expect(try site.files(in: "inbox") == ["1.jpg", "2.jpg", "3.jpg"])
        try site.end(fault)
        try daemon.expect("storing photos works again")
        try site.awaitEmptyInbox()
        #expect(daemon.log.occurrences(of: "storing photos:") == 1)
        #expect(try site.records().count == 3 && site.files(in: "archive").count == 3)
        #expect(
            try site.files(in: "../failed") == [
                "first.txt", "first.txt.reason.txt", "second.txt", "second.txt.reason.txt",
            ])
    }

    @Test func onceFailsAndLeavesThePhotosOnAFullDisk() throws {
        try site.begin(.full, below: site.home / "archive")
        try site.drop(Sample.scrap(1), as: "a.jpg")
        #expect(try site.refusal("watch --once").contains("No space left") && site.files(in: "inbox") == ["a.jpg"])
    }

    @Test func photosWaitForALockedDatabaseAndStatusSaysSo() throws {
        let daemon = try site.daemon()
        try Database(at: site.home / "readout.db", patience: .seconds(60)).write { _ in
            try site.drop(Sample.scrap(1), as: "a.jpg")
            try daemon.expect("storing photos: the database cannot be used: database is locked")
            #expect(try site.run("status").contains("database is locked") && site.files(in: "inbox") == ["a.jpg"])
        }
        try daemon.expect("storing photos works again")
        #expect(try site.records().count == 1)
    }

    @Test func statusAnswersDuringAChangeAsLargeAsABigImport() throws {
        try site.run("status")
        try Database(at: site.home / "readout.db", patience: .seconds(60)).write { transaction in
            for index in 0..<600 { try transaction.setState("\(index)", to: String(repeating: "x", count: 100_000)) }
            #expect(try site.run("status").contains("Records"))
        }
    }

    @Test func theInboxMayBeDeletedAndMadeAgain() throws {
        try site.configure("intake.rescan_seconds = 3600")
        let daemon = try site.daemon()
        try site.inbox.remove()
        try daemon.expect("is missing")
        try site.drop(Sample.scrap(1), as: "a.jpg")
        try daemon.expect("a.jpg: record 1")
        try site.inbox.rename(to: site.folder / "moved-away")
        try site.drop(Sample.scrap(2), as: "b.jpg")
        try daemon.expect("b.jpg: record")
    }

    @Test(arguments: [false, true])
    func aPhotoIsSyncedAndCommittedBeforeItLeavesTheInbox(isOnAnotherFileSystem: Bool) throws {
        let inbox = isOnAnotherFileSystem ? "/dev/shm" / site.folder.name : site.inbox
        defer { _ = try? tool("rm", "-rf", inbox) }
        try site.configure("folders.inbox = '\(inbox)'")
        try site.run("status")
        let bytes = try Sample.scrap(1)
        try (inbox / "a.jpg").overwrite(bytes)
        try site.begin(.trace, below: "/")
        let (run, subfolder) = (try site.start(["watch", "--once"]), site.home / "archive/\(bytes.sha256.prefix(2))")
        for step in [
            "sync \(site.home)/archive/.readout-pending", "rename \(subfolder)/\(bytes.sha256).jpg",
            "sync \(subfolder)",
            "sync \(site.home)/readout.db-journal", "sync \(site.home)/readout.db", "a.jpg: record 1",
            "rename \(inbox)/",
        ] { try run.expect(step) }
        try run.finish().success()
        #expect(try inbox.entries() == [])
    }

    @Test func aPhotoThatCrashesTheDecoderIsSetAsideAndItsNeighboursAreNot() throws {
        try site.configure("intake.workers = 4")
        try site.drop(poison("crash"), as: "3-poison.png")
        for number in 1...8 { try site.drop(Sample.scrap(number), as: "\(number).jpg") }
        var statuses: [Int] = []
        while statuses.last != 0, statuses.count < 10 { statuses.append(try site.attempt("watch --once").status) }
        #expect(
            (4...5).contains(statuses.count) && statuses.dropLast().allSatisfy { $0 == 128 + SIGABRT }, "\(statuses)")
        #expect(
            try site.records().count == 8 && site.files(in: "failed") == ["3-poison.png", "3-poison.png.reason.txt"])
    }

    @Test func aSuspectStaysNotedIfTheCrashComesWhileANeighbourIsBeingNoted() throws {
        try site.configure("intake.workers = 2")
        let (daemon, suspect, notes) = (try site.daemon(), try poison("hang"), site.home / "daemon.attempts")
        try site.drop(suspect, as: "poison.png")
        try eventually("the suspect is being read") { try notes.contents.contains(suspect.sha256) }
        try site.begin(.fatalChange, below: notes)
        try site.drop(Sample.scrap(1), as: "a.jpg")
        #expect(try daemon.finish().status == 128 + SIGABRT)
        #expect(try notes.contents.contains(suspect.sha256))
    }

    @Test func aCrashStaysNotedIfANeighbourIsReadBeforeTheProcessEnds() throws {
        try site.configure("intake.workers = 2")
        let (daemon, notes) = (try site.daemon(), site.home / "daemon.attempts")
        try site.begin(.slowDeath, below: "")
        try site.drop(poison("crash"), as: "poison.png")
        try eventually("the crash is noted") { try notes.contents.contains("crashed") }
        try site.drop(Sample.scrap(1), as: "a.jpg")
        try daemon.expect("a.jpg: record 1")
        try site.end(.slowDeath)
        #expect(try daemon.finish().status == 128 + SIGABRT)
        #expect(try notes.contents.contains("crashed"))
    }

    @Test func aPhotoThatHangsTheDecoderIsSetAsideAndItsNeighboursAreNot() throws {
        // The neighbours must stay within the limit on a busy machine too.
        try site.configure("intake.photo_timeout_seconds = 15\nintake.workers = 2")
        try site.drop(poison("hang"), as: "1-poison.png")
        for number in 1...4 { try site.drop(Sample.scrap(number), as: "\(number).jpg") }
        let daemon = try site.daemon()
        #expect(try daemon.expect("set aside").contains("crashed or hung"))
        try site.awaitEmptyInbox()
        #expect(
            try site.records().count == 4 && site.files(in: "failed") == ["1-poison.png", "1-poison.png.reason.txt"])
    }

    @Test func brokenModelsSetNoPhotoAside() throws {
        try site.run("template import", Sample.template("water"))
        // Free text is what the text models read first.
        try site.run("template edit water --set serial.pattern=")
        try (site.folder / "broken/rec").createFolder()
        for name in ["inference.onnx", "inference.yml"] { try site.file("broken/rec/\(name)", "damaged") }
        site.environment["READOUT_MODELS"] = "broken"
        try site.drop(Sample.water1.bytes, as: "a.jpg")
        for _ in 1...4 { #expect(try site.refusal("watch --once").contains("reading photos: ")) }
        #expect(try site.files(in: "failed") == [] && site.files(in: "inbox") == ["a.jpg"])
    }

    @Test(arguments: [true, false])
    func theInboxIsEmptiedWhereLeasesAreRefusedThoughNobodyWrites(isKnownAsNFS: Bool) throws {
        if isKnownAsNFS { try site.begin(.nfs, below: site.inbox) }
        try site.begin(.noLeases, below: isKnownAsNFS ? ".jpg" : site.inbox)
        try site.ingest([("a.jpg", Sample.scrap(1)), ("bad.jpg", Data("text".utf8))])
        #expect(try site.files(in: "inbox") == [] && site.records().count == 1)
        #expect(try site.files(in: "failed") == ["bad.jpg", "bad.jpg.reason.txt"])
    }
}
