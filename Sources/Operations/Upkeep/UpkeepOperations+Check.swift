import Platform
import ReadoutCore
import Storage

extension UpkeepOperations {
    /// Verifies the database, every row in it, the reference photos and every archived photo.
    public func check(progress: ArchiveSurvey.Reporter = { _, _ in }) throws -> ArchiveSurvey {
        var survey = ArchiveSurvey()
        survey.databaseProblems = try database.problems().map { "database: " + $0 }
        // The rows are the first half of the work, and the photos the second.
        survey.databaseProblems += try database.undecodableRows { progress($0 / 2, $1) }
        // A catalog that cannot be loaded is among the problems already.
        if let catalog = try? catalog() { survey.databaseProblems += try referenceProblems(in: catalog) }
        try survey.visitPhotos(of: database, progress: { progress(($0 + $1) / 2, $1) }) { _ = try currentBytes(of: $0) }
        return survey
    }

    private func referenceProblems(in catalog: Catalog) throws -> [String] {
        try catalog.templates.flatMap { template in
            try template.versions.filter { try !hasSoundReferences($0) }.map {
                "template \(template.name), version \($0.number): a reference photo is damaged"
            }
        }
    }

    private func hasSoundReferences(_ version: TemplateVersion) throws -> Bool {
        let photos = try database.read { try $0.referencePhotos(versionID: version.id) }
        return photos.count == version.template.references.count && photos.allSatisfy { $0.bytes.sha256 == $0.sha256 }
    }
}
