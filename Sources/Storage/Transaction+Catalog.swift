import FoundationEssentials
import Platform
import ReadoutCore

extension Transaction {
    /// The plain counter has a row among the templates. Where it also has a version, that holds only its name.
    static let isTaught = "definition != '\(DeviceType.plainCounterName)'"

    /// Differs after any change to a template or a meter.
    public func catalogStamp() throws -> Int {
        let stamp = try knownStamp ?? integer("SELECT value FROM state WHERE key = 'catalog'") ?? 0
        knownStamp = stamp
        return stamp
    }

    /// It is loaded again only after a change, by whichever process.
    public func catalog() throws -> Catalog {
        let stamp = try catalogStamp()
        if let cachedCatalog, cachedCatalog.stamp == stamp { return cachedCatalog.catalog }
        let catalog = try Catalog(templates: templates(), plainCounter: plainCounter(), meters: meters(), zone: zone)
        cachedCatalog = (stamp, catalog)
        return catalog
    }

    /// In the order of the template's references.
    public func referencePhotos(versionID: VersionID) throws -> [(sha256: String, bytes: Data)] {
        try all(
            """
            SELECT sha256, bytes FROM version_references JOIN reference_photos USING (sha256)
            WHERE version_id = ? ORDER BY position
            """, versionID
        ) { ($0.text("sha256"), Data($0.bytes("bytes"))) }
    }

    /// A text for each type of device, which differs after any change that could show in its records.
    public func revisions() throws -> [DeviceTypeID: String] {
        let stamp = try catalogStamp()
        return Dictionary(
            uniqueKeysWithValues: try all("SELECT id, revision FROM templates") {
                ($0.id("id"), "\(stamp).\($0.integer("revision"))")
            })
    }

    private func plainCounter() throws -> DeviceType {
        let types = try all(
            "SELECT template_id, id FROM fields WHERE template_id = (SELECT id FROM templates WHERE name = ?)",
            DeviceType.plainCounterName
        ) { DeviceType(id: $0.id("template_id"), counterID: $0.id("id")) }
        return types.first ?? DeviceType(id: .unsaved, counterID: .unsaved)
    }

    private func templates() throws -> [StoredTemplate] {
        let versions = try all(
            """
            SELECT id, template_id, number, definition, field_ids, created_at, created_by FROM template_versions
            WHERE \(Self.isTaught) ORDER BY id
            """
        ) {
            TemplateVersion(
                id: $0.id("id"), typeID: $0.id("template_id"), number: $0.integer("number"),
                template: try Template(JSON(parsing: $0.text("definition"))),
                fieldIDs: try $0.decoded("field_ids"),
                createdAt: $0.instant("created_at"), createdBy: $0.text("created_by"))
        }
        return try all(
            "SELECT id, name, removed_at FROM templates WHERE name != ? ORDER BY name", DeviceType.plainCounterName
        ) { row in
            let id: DeviceTypeID = row.id("id")
            let names = try all("SELECT id, name FROM fields WHERE template_id = ?", id) {
                ($0.id("id") as FieldID, $0.text("name"))
            }
            return StoredTemplate(
                id: id, name: row.text("name"), isRemoved: !row.isNull("removed_at"),
                versions: versions.filter { $0.typeID == id },
                fieldNames: Dictionary(uniqueKeysWithValues: names))
        }
    }
}

extension WritingTransaction {
    /// Random rather than counted, so that a change that was rolled back is never taken for a later one.
    func catalogDidChange() throws {
        knownStamp = nil
        try setState("catalog", to: Int.random(in: 1...Int(Int32.max) << 16))
    }

    /// Adds a version to the template with this id, or a new template. Returns the version's id.
    public func addVersion(of template: Template, photos: [Data], typeID: DeviceTypeID?, by author: Author) throws
        -> VersionID
    {
        let id = try typeID ?? insert("INSERT INTO templates (name) VALUES (?)", template.name)
        try run("UPDATE templates SET name = ?, removed_at = NULL WHERE id = ?", template.name, id)
        let fieldIDs = try template.fields.map { field -> FieldID in
            try self.id("SELECT id FROM fields WHERE template_id = ? AND name = ?", id, field.name)
                ?? insert("INSERT INTO fields (template_id, name) VALUES (?, ?)", id, field.name)
        }
        let versionID: VersionID = try insert(
            """
            INSERT INTO template_versions (template_id, number, definition, field_ids, created_at, created_by)
            SELECT ?1, count(*) + 1, ?, ?, ?, ? FROM template_versions WHERE template_id = ?1
            """, id, template.json.text, encoded(fieldIDs), author.instant, author.name)
        for (position, photo) in photos.enumerated() {
            try run("INSERT OR IGNORE INTO reference_photos VALUES (?, ?)", photo.sha256, Array(photo))
            try run("INSERT INTO version_references VALUES (?, ?, ?)", versionID, position, photo.sha256)
        }
        try catalogDidChange()
        return versionID
    }

    /// Gives the plain counter its ids, if it has none yet. That waits for its first use, since MQTT topics show the ids.
    public func savedPlainCounter() throws -> DeviceType {
        let known = try catalog().plainCounter
        guard known.id == .unsaved else { return known }
        let id: DeviceTypeID = try insert("INSERT INTO templates (name) VALUES (?)", known.name)
        try run("INSERT INTO fields (template_id, name) VALUES (?, ?)", id, known.fields[0].name)
        try catalogDidChange()
        return try catalog().plainCounter
    }

    /// Its values stay its own, in every version.
    public func renameField(id: FieldID, to name: String) throws {
        try run("UPDATE fields SET name = ? WHERE id = ?", name, id)
        try catalogDidChange()
    }

    /// It is only marked, since its records stay.
    public func removeTemplate(id: DeviceTypeID, at instant: Instant) throws {
        try run("UPDATE templates SET removed_at = ? WHERE id = ?", instant, id)
        try catalogDidChange()
    }
}
