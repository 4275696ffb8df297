import FoundationEssentials
import Glibc
import Platform
import ReadoutCore
import Testing

@Suite struct ArrivalTests {
    @Test func filesArriveInEveryWay() throws {
        let site = try Site(settings: "intake.rescan_seconds = 3600")
        try site.drop(Sample.scrap(1), as: "before/start.jpg")
        let daemon = try site.daemon()
        try daemon.expect("before/start.jpg: record")
        try site.drop(Sample.scrap(2), as: "renamed.jpg")
        try daemon.expect("renamed.jpg: record")
        try (site.folder / "trip/day/one").createFolder()
        try (site.folder / "trip/day/one/moved.jpg").overwrite(Sample.scrap(3))
        try (site.folder / "trip").rename(to: site.inbox / "trip")
        try daemon.expect("trip/day/one/moved.jpg: record")
        try (site.inbox / "trip/day/one/written.jpg").overwrite(Sample.scrap(4))
        try daemon.expect("trip/day/one/written.jpg: record")
        try site.awaitEmptyInbox()
        #expect(try site.archivedHashes() == Set((1...4).map { try Sample.scrap($0).sha256 }))
        #expect(try site.records().count == 4)
    }

    @Test func onlyACompleteJPEGOrPNGIsReadBeforeItHasSettled() throws {
        let site = try Site(settings: "intake.settle_seconds = 3600\nintake.workers = 1")
        let daemon = try site.daemon()
        try site.drop(site.converted(Sample.scrap(1), as: "a.webp"), as: "a.webp")
        try site.drop(Sample.scrap(2).dropLast(), as: "half.jpg")
        try site.drop(Sample.scrap(3), as: "c.jpg")
        try site.drop(site.converted(Sample.scrap(4), as: "d.png"), as: "d.png")
        try daemon.expect("d.png: record")
        try daemon.stop().success()
        #expect(try site.records().texts("file") == ["c.jpg", "d.png"])
        #expect(try site.files(in: "inbox") == ["a.webp", "half.jpg"])
    }

    @Test func onceWaitsForAFileThatIsStillComing() throws {
        let site = try Site(settings: "intake.settle_seconds = 3600")
        let bytes = try Sample.scrap(1)
        try site.drop(bytes.prefix(500), as: "slow.jpg")
        try site.drop(Sample.scrap(2), as: "whole.jpg")
        let run = try site.start(["watch", "--once"])
        try run.expect("whole.jpg: record")
        try (site.inbox / "slow.jpg").append(bytes.dropFirst(500))
        try run.finish().success()
        #expect(try site.record(file: "slow.jpg").text("sha256") == bytes.sha256)
    }

    @Test func aFileThatIsOpenForWritingIsNeitherFailedNorRemoved() throws {
        let site = try Site()
        let bytes = try Sample.scrap(1)
        do {
            let writer = try OpenFile(site.inbox / "stalled.jpg", flags: O_WRONLY | O_CREAT)
            try writer.write(bytes.prefix(500))
            #expect(try site.attempt("watch --once").errors.contains("a program is still writing it"))
            try writer.write(bytes.dropFirst(500))
        }
        try site.run("watch --once")
        #expect(try site.records().texts("sha256") == [bytes.sha256] && site.files(in: "failed") == [])
    }

    @Test func aMotionPhotoThatGrowsIsOneRecordWithAllItsBytes() throws {
        let site = try Site(settings: "intake.settle_seconds = 3600")
        let daemon = try site.daemon()
        let (picture, video) = (try Sample.scrap(1), Data(repeating: 7, count: 50000))
        try site.drop(picture, as: "motion.jpg")
        try daemon.expect("record 1")
        try (site.inbox / "motion.jpg").append(video)
        try daemon.expect("has grown")
        try daemon.stop().success()
        #expect(try site.records().texts("sha256") == [(picture + video).sha256])
        #expect(try site.archivedHashes() == [(picture + video).sha256] && site.files(in: "inbox") == [])
    }

    @Test func aCameraMayOverwriteOneNameWhileItIsBeingStored() throws {
        let site = try Site(settings: "intake.settle_seconds = 5")
        try site.allowFaults()
        try site.begin(.trace, below: site.home / "archive")
        let daemon = try site.daemon()
        for round in 0..<4 {
            try site.begin(.stall, below: site.home / "archive")
            try (site.inbox / "snap.jpg").overwrite(Sample.scrap(round * 2))
            try daemon.expect("trace sync")
            try (site.inbox / "snap.jpg").overwrite(Sample.scrap(round * 2 + 1))
            try site.end(.stall)
            try daemon.expect("record \(round * 2 + 2)")
        }
        try daemon.stop().success()
        #expect(try site.archivedHashes() == Set((0..<8).map { try Sample.scrap($0).sha256 }))
    }

    @Test func aCameraThatNeverPausesLeavesOnlyWholePhotos() throws {
        let site = try Site(settings: "intake.settle_seconds = 5")
        let daemon = try site.daemon()
        let versions = try (0..<300).map(Sample.power1.copy)
        for bytes in versions { try (site.inbox / "snap.jpg").overwrite(bytes) }
        try site.awaitEmptyInbox()
        try daemon.stop().success()
        let archived = try site.archivedHashes()
        #expect(archived.isSubset(of: versions.map(\.sha256)) && archived.contains(versions[299].sha256))
        #expect(try site.records().count == archived.count && site.files(in: "failed") == [])
    }

    @Test func aMountThatSendsNoEventsIsScanned() throws {
        let site = try Site(settings: "intake.rescan_seconds = 0.2")
        try site.allowFaults()
        try site.begin(.noEvents, below: site.inbox)
        let daemon = try site.daemon()
        try site.drop(Sample.scrap(1), as: "remote/a.jpg")
        try daemon.expect("remote/a.jpg: record 1")
    }

    @Test func anOverflowOfEventsLosesNothing() throws {
        let site = try Site(settings: "intake.rescan_seconds = 3600")
        let capacity = try #require(Int(("/proc/sys/fs/inotify/max_queued_events" as FilePath).contents.trimmed))
        let daemon = try site.daemon()
        daemon.send(SIGSTOP)
        for index in 0...capacity { try (site.inbox / ".noise-\(index % 2)").append(Data()) }
        try site.drop(Sample.scrap(1), as: "unannounced.jpg")
        daemon.send(SIGCONT)
        try daemon.expect("unannounced.jpg: record 1")
    }

    @Test func temporaryFilesLinksAndPipesAreLeftAlone() throws {
        let site = try Site()
        let names = [
            ".hidden.jpg", ".sync/a.jpg", "@eaDir/a.jpg/thumb.jpg", "Thumbs.db", "a.jpg.part", "b.TMP",
            "~syncthing~c.jpg",
        ]
        for (index, name) in names.enumerated() { try site.drop(Sample.scrap(index), as: FilePath(name)) }
        try tool("ln", "-s", Sample.water1.path, site.inbox / "link.jpg")
        try tool("ln", "-s", Sample.water1.path.parent, site.inbox / "folder")
        try tool("mkfifo", site.inbox / "pipe.jpg")
        try site.ingest([("real.jpg", Sample.scrap(99))])
        #expect(try site.records().texts("file") == ["real.jpg"])
        #expect(try site.files(in: "inbox") == names && site.files(in: "failed") == [])
        #expect(["link.jpg", "folder", "pipe.jpg"].allSatisfy { (site.inbox / $0).exists })
    }

    @Test func theSameBytesAreOneRecord() throws {
        let site = try Site()
        try site.ingest((1...6).map { ("copy-\($0).jpg", try Sample.scrap(1)) })
        try site.ingest([("later/copy-1.jpg", Sample.scrap(1))])
        #expect(try site.records().count == 1 && site.files(in: "archive").count == 1 && site.files(in: "inbox") == [])
        #expect(try site.json("show 1")[0].list("duplicates").count == 6)
    }

    @Test func aKeptInboxIsNeitherChangedNorReadTwice() throws {
        let site = try Site(settings: "intake.keep_files = true")
        try site.ingest([("a.jpg", Sample.scrap(1)), ("notes.txt", Data("no photo".utf8))])
        #expect(try site.files(in: "inbox") == ["a.jpg", "notes.txt"] && site.files(in: "failed").count == 2)
        #expect(try site.json("status")[0].text("backlog") == "0")
        try site.drop(Sample.scrap(2), as: "b.jpg")
        let log = try site.attempt("watch --once").errors
        #expect(log.contains("b.jpg: record 2") && !log.contains("a.jpg:") && !log.contains("notes.txt"))
    }

    @Test func filesThatCannotBeRemovedAreReadOnceAndLeaveWhenTheyCan() throws {
        let site = try Site()
        try site.allowFaults()
        try site.begin(.readOnly, below: site.inbox)
        for number in 1...3 { try site.drop(Sample.scrap(number), as: "\(number).jpg") }
        #expect(try site.attempt("watch --once").errors.occurrences(of: "cannot be removed") == 1)
        #expect(try site.files(in: "inbox").count == 3 && site.json("status")[0].text("backlog") == "0")
        try site.end(.readOnly)
        try site.run("watch --once")
        #expect(try site.files(in: "inbox") == [] && site.records().count == 3)
    }

    @Test func anyNameWorksAndStaysText() throws {
        let site = try Site()
        let names: [FilePath] = [
            "with space.JPG", "caf\u{e9}.png", "cafe\u{301}.png", "no-extension", "new\nline.jpg", "\u{1b}[31mred.jpg",
            "-rf'; DROP TABLE records;.jpg",
            FilePath(bytes: [0xff, 0xe8] + ".jpg".utf8), FilePath(bytes: [0xfe, 0xe8] + ".jpg".utf8),
            FilePath(String(repeating: "n", count: 255)),
        ]
        for (index, name) in names.enumerated() { try site.drop(Sample.scrap(index), as: name) }
        try site.drop(Data("text".utf8), as: "bad\n\u{1b}[2J.jpg")
        let log = try site.attempt("watch --once").errors
        let records = try site.records()
        #expect(records.texts("file").compactMap { $0 }.sorted() == names.map(\.text).sorted())
        #expect(try site.files(in: "inbox") == [])
        let shown = try log + records.map { try site.run("show \($0.id)") }.joined() + site.run("due")
        #expect(!shown.contains("\u{1b}") && !shown.contains("\nline") && shown.contains("new\\nline.jpg"))
    }
}
