import Imaging
import Platform
import ReadoutCore
import Recognition
import Storage

/// Adding, changing and removing templates. A change makes a new version, and the old ones stay.
public struct TemplateOperations: Area {
    let store: Store

    /// A known name, even a removed one, gets a new version. `features` are given if it has been prepared already.
    public func add(_ bundle: TemplateBundle, features: [[UInt8]]? = nil, by author: Author) throws
        -> StoredTemplate
    {
        let features = try features ?? bundle.prepared().features
        return try change { ledger in
            let known = try? ledger.catalog().template(named: bundle.template.name, includingRemoved: true)
            return try ledger.addVersion(bundle, features: features, to: known, by: author)
        }
    }

    /// Makes a new version. Refuses what a template file would be refused for.
    public func edit(named name: String, _ edit: TemplateEdit, by author: Author) throws -> StoredTemplate {
        let stored = try catalog().template(named: name)
        var bundle = try bundle(of: stored.current)
        bundle.template = try edit.applied(to: bundle.template)
        return try replace(stored, with: bundle, renaming: edit.renamedFields, by: author)
    }

    /// The new version may have another name.
    public func replace(
        _ stored: StoredTemplate, with bundle: TemplateBundle, renaming fields: [(old: String, new: String)] = [],
        by author: Author
    ) throws -> StoredTemplate {
        let features = try bundle.prepared().features
        return try change { ledger in
            let catalog = try ledger.catalog()
            guard catalog.template(id: stored.id)?.current.id == stored.current.id else {
                throw Refusal(cause: "template-changed")
            }
            if let other = try? catalog.template(named: bundle.template.name, includingRemoved: true),
                other.id != stored.id
            {
                throw Refusal(
                    cause: other.isRemoved ? "template-name-is-taken.removed" : "template-name-is-taken",
                    ["template": other.name])
            }
            var names = stored.fieldNames
            for (old, new) in fields {
                guard !names.values.contains(new), let id = names.first(where: { $0.value == old })?.key else {
                    throw Refusal(cause: "field-name-is-taken", ["field": new])
                }
                names[id] = new
                try ledger.transaction.renameField(id: id, to: new)
            }
            return try ledger.addVersion(bundle, features: features, to: stored, by: author)
        }
    }

    /// No further photo is read with it. Its records stay, and are still exported.
    public func remove(named name: String) throws {
        try change { ledger in
            let catalog = try ledger.catalog()
            let template = try catalog.template(named: name)
            let users = catalog.register.meters.filter {
                $0.retiredOn == nil && $0.currentDevice.typeID == template.id
            }
            if let first = users.first {
                throw Refusal(cause: "template-in-use", ["count": users.count, "meter": first.code])
            }
            try ledger.transaction.removeTemplate(id: template.id, at: ThisProcess.now)
        }
    }

    /// The version with its reference photos, as a template file has them.
    public func bundle(of version: TemplateVersion) throws -> TemplateBundle {
        let photos = try database.read { try $0.referencePhotos(versionID: version.id) }
        return TemplateBundle(template: version.template, photos: try photos.map { try Photo(bytes: $0.bytes) })
    }

    /// Writes a picture for a person to look at, by default into the home's `pictures` folder.
    public func save(_ picture: Raster, as name: FilePath, in folder: FilePath?) throws -> FilePath {
        let folder = folder ?? root / "pictures"
        try folder.createFolder()
        try (folder / name + ".jpg").write(picture.jpeg())
        return folder / name + ".jpg"
    }

    func prepared(_ version: TemplateVersion) throws -> PreparedTemplate {
        let format = PreparedTemplate.featureFormat
        let kept = try database.read { try $0.referenceFeatures(versionID: version.id, format: format) }
        let prepared = try bundle(of: version).prepared(features: kept)
        if kept.isEmpty {
            // Keeping them only saves time, so a full disk is no reason not to read.
            try? database.write {
                try $0.setReferenceFeatures(prepared.features, versionID: version.id, format: format)
            }
        }
        return prepared
    }
}

extension Ledger {
    /// Old records keep their version, but what counts as a counter, and how it may move, follows the newest.
    fileprivate func addVersion(
        _ bundle: TemplateBundle, features: [[UInt8]], to known: StoredTemplate?, by author: Author
    ) throws
        -> StoredTemplate
    {
        let versionID = try transaction.addVersion(
            of: bundle.template, photos: bundle.photos.map(\.bytes), typeID: known?.id, by: author)
        try transaction.setReferenceFeatures(features, versionID: versionID, format: PreparedTemplate.featureFormat)
        let stored = try catalog().template(named: bundle.template.name)
        guard let known else { return stored }
        func counting(_ template: StoredTemplate) -> [String] {
            DeviceType(template).counters.map { "\($0.id) \($0.field.resets)" }
                + template.fieldNames.keys.sorted().map { "\(template.scales(ofField: $0).current)" }
        }
        func limits(_ template: StoredTemplate) -> [String?] {
            DeviceType(template).counters.flatMap { [$0.field.maxPerDay?.description, $0.field.unit] }
                + [template.current.template.medium?.rawValue]
        }
        if counting(known) != counting(stored) { try refreshAll(typeID: stored.id) }
        if counting(known) != counting(stored) || limits(known) != limits(stored) {
            try rejudgeAll(typeID: stored.id)
        }
        return stored
    }
}
