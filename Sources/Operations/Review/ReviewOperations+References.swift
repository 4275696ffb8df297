import FoundationEssentials
import Imaging
import ReadoutCore
import Recognition
import Storage

extension Record {
    private static let poorAlignment = 0.55
    private static let mostReferences = 16

    /// A person has vouched for this clear photo, which was hard to line up with the references there are today.
    public var couldBeReference: Bool {
        guard status == .reviewed, facts.photo?.isPruned == false, let template, !template.isRemoved,
            facts.reading?.result.provenance.reference != nil,
            version?.id == template.current.id, template.current.template.references.count < Self.mostReferences
        else { return false }
        let readings = fields.compactMap(\.reading)
        let flags = Set(readings.flatMap(\.flags))
        return readings.count == fields.count
            && flags.isDisjoint(with: [.blurred, .glare, .cutOff, .obscured, .otherLabel, .otherUnit])
            && readings.allSatisfy(\.outline.isConvexClockwise)
            && (flags.contains(.weakAlignment)
                || readings.contains { $0.evidence?.alignment ?? 1 < Self.poorAlignment })
    }
}

extension ReviewOperations {
    /// Makes the record's photo a further reference, if the template then reads from it what the person vouched for.
    /// It then reads the flagged photos that this may settle, for as long as `shouldGoOn` says so, and counts those
    /// that it does settle.
    public func addReference(
        from id: RecordID, by author: Author, examine: Examiner, shouldGoOn: (_ done: Int, _ total: Int) throws -> Bool
    ) throws -> (template: StoredTemplate, settled: Int) {
        let template = try templateWithReference(from: id, by: author)
        let ids = try recordIDsToReadAgain(after: template)
        var settled = 0
        for (done, id) in ids.enumerated() {
            guard try shouldGoOn(done, ids.count) else { break }
            // A photo that cannot be read again stays flagged, and is asked about in its turn.
            guard let result = try? IntakeOperations(store: store).reprocess(id, applying: true, examine: examine)
            else { continue }
            if result.obstacle == nil, result.after.status.isTrusted { settled += 1 }
        }
        return (template, settled)
    }

    private func templateWithReference(from id: RecordID, by author: Author) throws -> StoredTemplate {
        let (records, templates) = (RecordOperations(store: store), TemplateOperations(store: store))
        let record = try records.record(id: id)
        guard record.couldBeReference, let stored = record.template, let archived = record.facts.photo else {
            throw Refusal(cause: "unfit-reference")
        }
        let (known, photo) = (try templates.bundle(of: stored.current), try records.photo(of: record))
        let unreadable = Refusal(cause: "unreadable-reference")
        let matched = known.photos.firstIndex { $0.bytes.sha256 == record.facts.reading?.result.provenance.reference }
        let largest = record.fields.compactMap(\.reading).max { $0.outline.area < $1.outline.area }
        let name = "reference-\(archived.sha256.prefix(8)).\(photo.format.rawValue)"
        guard let matched, let largest, let reference = known.template.references[matched].seen(with: largest, on: name)
        else { throw unreadable }
        var alone = TemplateBundle(template: known.template, photos: [photo])
        alone.template.references = [reference]
        let failure = try TemplateProof(of: alone, by: Recognizer(settings)).firstFailure { read in
            record.fields.contains { $0.reading?.name == read.name && ($0.value == read.value || !$0.flags.isEmpty) }
        }
        guard failure == nil else { throw unreadable }
        var grown = TemplateBundle(template: known.template, photos: known.photos + [photo])
        grown.template.references.append(reference)
        return try templates.replace(stored, with: grown, by: author)
    }

    /// The flagged photos that a new reference of this template may settle.
    private func recordIDsToReadAgain(after template: StoredTemplate) throws -> [RecordID] {
        var ids: [RecordID] = []
        var query = RecordQuery(statuses: [.flagged])
        query.hasPhoto = true
        try database.forEachPage(of: query) { page in
            ids += page.filter { record in
                record.deviceType == nil
                    || record.template?.id == template.id
                        && record.fields.contains { $0.reading?.flags.isEmpty == false }
            }.map(\.id)
        }
        return ids
    }
}
