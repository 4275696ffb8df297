import FoundationEssentials
import Operations
import Platform
import Testing

@testable import Daemon

/// The intake's waits, with the default settings.
@Suite struct TimingTests {
    private static let settleTime = Duration.seconds(5)
    private static let moment = Duration.milliseconds(1)

    private let site: Site

    init() throws { site = try Site(settings: nil) }

    @Test func aWriterMayCloseTheFileAndPauseForAlmostFiveSeconds() throws {
        let files = [("a.jpg", try Sample.scrap(1)), ("b.webp", try site.converted(Sample.scrap(2), as: "b.webp"))]
        let intake = try SteppedIntake(site)
        for (name, bytes) in files { try (site.inbox / FilePath(name)).append(bytes.prefix(bytes.count / 2)) }
        try intake.pass(.zero)
        try intake.pass(Self.settleTime - Self.moment)
        #expect(try site.files(in: "inbox") == ["a.jpg", "b.webp"] && site.records().isEmpty)
        for (name, bytes) in files { try (site.inbox / FilePath(name)).append(bytes.dropFirst(bytes.count / 2)) }
        try intake.pass(Self.settleTime, until: "the inbox is empty") { try site.inbox.entries().isEmpty }
        #expect(try site.archivedHashes() == Set(files.map(\.1.sha256)))
        #expect(try site.files(in: "failed") == [])
    }

    @Test func aFileThatStaysUnfinishedIsSetAsideAfterFiveSeconds() throws {
        _ = try site.converted(Sample.scrap(1), as: site.inbox / "cut.jpg")
        try tool("truncate", "--size=500", site.inbox / "cut.jpg")
        let intake = try SteppedIntake(site)
        try intake.pass(.zero)
        try intake.pass(Self.settleTime - Self.moment)
        #expect(try site.files(in: "failed") == [])
        try intake.pass(Self.moment)
        #expect(try site.files(in: "failed") == ["cut.jpg", "cut.jpg.reason.txt"] && site.files(in: "inbox") == [])
    }

    @Test func aPhotoThatCannotBeStoredStaysAndIsTriedEachSecond() throws {
        let intake = try SteppedIntake(site)
        let archive = site.home / "archive"
        try archive.remove()
        try archive.write("a file in the folder's place")
        try site.drop(Sample.scrap(1), as: "a.jpg")
        try intake.pass(Self.settleTime, until: "storing fails") { intake.troubles.hasAny }
        for _ in 1...10 { try intake.pass(.seconds(3600)) }
        #expect(try site.files(in: "inbox") == ["a.jpg"] && site.files(in: "failed") == [])
        try archive.remove()
        try intake.pass(.seconds(1) - Self.moment)
        #expect(try site.records().isEmpty)
        try intake.pass(Self.moment)
        #expect(try site.records().count == 1 && !intake.troubles.hasAny)
    }
}
