import Platform
import ReadoutCore
import Storage

public struct ArchiveSurvey: Sendable {
    public var photos = 0
    public var problems: [String] = []
}

extension Home {
    public typealias Reporter = (_ done: Int, _ total: Int) -> Void

    /// Makes `folder` a home of its own with the data of one moment. A later backup into it copies only new photos.
    public func backUp(to folder: FilePath, progress: Reporter = { _, _ in }) throws -> ArchiveSurvey {
        let target = folder.resolved
        let own = [settings.folders.inbox, settings.folders.archive, settings.folders.failed].map(\.resolved)
        guard target != root.resolved, !own.contains(where: target.isInside) else {
            throw Refusal("\(folder) is one of readout's own folders; name another")
        }
        let mark = target / ".readout-backup"
        try target.createFolder()
        guard try mark.exists || target.entries().allSatisfy({ $0 == "lost+found" }) else {
            throw Refusal("\(folder) is neither empty nor an earlier backup")
        }
        try mark.write(.init())
        let snapshot = target / "readout.db.pending"
        try snapshot.remove()
        try database.copy(to: snapshot)
        let copies = Archive(folder: target / "archive")
        let survey = try Self.survey(Database(at: snapshot, patience: .zero), progress) { row in
            guard try copies.path(of: row.photo).status()?.size != row.photo.size else { return }
            try copies.store([(row.photo, archive.bytes(of: row.photo))])
        }
        try copyFiles(from: settings.folders.failed, to: target / "failed")
        // Under its own name it would point the copy at the original's folders and broker.
        if (root / Settings.fileName).exists {
            try (root / Settings.fileName).copy(to: target / Settings.fileName + ".saved")
        }
        // Last, so that an interrupted backup leaves the earlier one whole.
        try snapshot.sync()
        try (snapshot + "-journal").remove()
        try snapshot.rename(to: target / Self.databaseName)
        try target.sync()
        return survey
    }

    /// Verifies the database, the reference photos and every archived photo.
    public func check(progress: Reporter = { _, _ in }) throws -> ArchiveSurvey {
        var problems = try database.problems().map { "database: " + $0 }
        for template in try catalog().templates {
            for version in template.versions {
                let photos = try database.read { try $0.referencePhotos(versionID: version.id) }
                if photos.count != version.template.references.count
                    || photos.contains(where: { $0.bytes.sha256 != $0.sha256 })
                {
                    problems.append(
                        "template \(template.name), version \(version.number): a reference photo is damaged")
                }
            }
        }
        var survey = try Self.survey(database, progress) { row in
            do {
                _ = try archive.bytes(of: row.photo)
            } catch {
                // The daemon may have pruned or replaced it meanwhile.
                if try database.read({ try $0.photo(sha256: row.photo.sha256) })?.photo.isPruned == false {
                    throw Refusal("\(error)")
                }
            }
        }
        survey.problems = problems + survey.problems
        return survey
    }

    private static func survey(_ database: Database, _ progress: Reporter, _ visit: (PhotoRow) throws -> Void) throws
        -> ArchiveSurvey
    {
        var (survey, lastID) = (ArchiveSurvey(), 0)
        let total = try database.read { try $0.recordCount() }
        while case let page = try database.read({ try $0.archivedPhotos(afterRecord: lastID, limit: 500) }),
            let last = page.last
        {
            lastID = last.recordID
            for row in page {
                progress(row.recordID, total)
                do {
                    try visit(row)
                    survey.photos += 1
                } catch let refusal as Refusal {
                    survey.problems.append("record \(row.recordID): \(refusal)")
                }
            }
        }
        return survey
    }

    private func copyFiles(from source: FilePath, to target: FilePath) throws {
        try target.createFolder()
        for name in (try? source.entries()) ?? [] where !name.text.hasPrefix(".") {
            guard let status = try (source / name).status(followingLinks: false), status.isFile,
                try (target / name).status()?.size != status.size
            else { continue }
            try (source / name).copy(to: target / name)
        }
    }
}
