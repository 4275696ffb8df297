import FoundationEssentials
import Imaging
import Platform
import ReadoutCore
import Recognition
import Synchronization

/// Reads photos with the home's current templates. Any number of threads may use it at once.
public final class PhotoReader: Sendable {
    public let home: Home
    private let recognizer: Recognizer
    /// By version id.
    private let prepared = Mutex<[VersionID: PreparedTemplate]>([:])

    public init(home: Home) throws {
        self.home = home
        recognizer = try Recognizer(home.settings)
    }

    /// Throws `PhotoError` for bytes that are no usable photo.
    public func examine(_ bytes: Data) throws -> Examination { try examiner()(bytes) }

    /// The same, in the form that operations take.
    public func examine(_ bytes: Data, sha256: String) throws -> Examination { try examine(bytes) }

    /// Loads and prepares today's templates. What it returns works on the photo alone.
    public func examiner() throws -> (Data) throws -> Examination {
        let catalog = try home.catalog()
        let templates = try templates(of: catalog)
        return { bytes in
            try ReadTimes.time { try self.examine(Photo(bytes: bytes), templates: templates, catalog: catalog) }
        }
    }

    private func examine(_ photo: Photo, templates: [PreparedTemplate], catalog: Catalog) throws -> Examination {
        // A meter with no template may be of a make that has been taught for others.
        let findsDevice = catalog.hasMetersWithoutTemplate
        func settlesMeter(_ serials: [FoundSerial]) -> Bool {
            MeterWeighing.isSettled(by: serials, at: ThisProcess.now, in: catalog)
        }
        let result = try recognizer.read(
            photo, templates: templates, search: findsDevice ? .always : .ifNoneFits,
            until: catalog.register.hasSerials ? settlesMeter : nil
        ).compacted
        let template = catalog.activeTemplates.first { $0.current.template.name == result.template }
        let hasMeters = findsDevice || template.map { catalog.register.hasMeters(typeID: $0.id) } ?? true
        // The search for labels is slow, and none could outweigh such a serial.
        let mayHaveLabel = hasMeters && (template != nil || !settlesMeter(result.found?.serials ?? []))
        let labels = try (mayHaveLabel ? QRCode.texts(in: photo) : []).compactMap(MeterLabel.code).distinct.sorted()
        return Examination(
            photo: photo, reading: MachineReading(versionID: template?.current.id, result: result, labels: labels),
            newestVersionID: catalog.newestVersionID)
    }

    private func templates(of catalog: Catalog) throws -> [PreparedTemplate] {
        try prepared.withLock { cache in
            let versions = catalog.activeTemplates.map(\.current)
            for version in versions where cache[version.id] == nil {
                cache[version.id] = try Refusal.at(Phrase("place.template", ["template": version.template.name])) {
                    try home.templates.prepared(version)
                }
            }
            cache = cache.filter { id, _ in id > catalog.newestVersionID || versions.contains { $0.id == id } }
            return versions.compactMap { cache[$0.id] }
        }
    }
}

extension PhotoReading {
    /// Without the meaningless decimals that would double the size of the database.
    fileprivate var compacted: PhotoReading {
        var reading = self
        for (index, field) in fields.enumerated() {
            let corners = field.outline.corners.map {
                Point(x: ($0.x * 10).rounded() / 10, y: ($0.y * 10).rounded() / 10)
            }
            reading.fields[index].outline = Quad(
                topLeft: corners[0], topRight: corners[1], bottomRight: corners[2], bottomLeft: corners[3])
            for (rank, candidate) in field.candidates.enumerated() {
                reading.fields[index].candidates[rank].characterConfidences = candidate.characterConfidences.map {
                    ($0 * 1000).rounded(.down) / 1000
                }
            }
        }
        return reading
    }
}
