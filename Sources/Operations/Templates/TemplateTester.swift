import FoundationEssentials
import Imaging
import Platform
import ReadoutCore
import Recognition

/// Tries one stored template on photos, and stores nothing.
public struct TemplateTester: Sendable {
    public struct Outcome: Sendable {
        public let photo: Photo
        public let reading: PhotoReading
        /// For a photo that the template does not match, another that does.
        public let otherTemplate: String?
    }

    private let template: PreparedTemplate
    private let recognizer: Recognizer
    private let others: PhotoReader

    public init(of name: String, in home: Home) throws {
        template = try home.prepared(home.catalog().template(named: name).current)
        recognizer = try Recognizer(home.settings)
        others = try PhotoReader(home: home)
    }

    public func read(_ path: FilePath) throws -> Outcome {
        let photo = try Photo(at: path)
        let reading = try recognizer.read(photo, templates: [template]).objecting(to: photo, by: template.template)
        let isDoubted = reading.template == nil || reading.flags.contains(.weakAlignment)
        let best = isDoubted ? try others.examine(photo.bytes).reading.result.template : nil
        return Outcome(photo: photo, reading: reading, otherTemplate: best == template.template.name ? nil : best)
    }
}

extension Home {
    /// Writes a picture for a person to look at, by default into the home's `pictures` folder.
    public func save(_ picture: Raster, as name: FilePath, in folder: FilePath?) throws -> FilePath {
        let folder = folder ?? root / "pictures"
        try folder.createFolder()
        try (folder / name + ".jpg").write(picture.jpeg())
        return folder / name + ".jpg"
    }

    /// Takes in a photo as if it had come through the inbox, and leaves the file where it is.
    public func takeIn(_ photo: Photo, from path: FilePath) throws -> Ingestion? {
        let arrival = Arrival(path: path.name, bytes: photo.bytes, modified: try OpenFile(path).status().modified)
        let reader = try PhotoReader(home: self)
        return try commit([prepare(arrival) { bytes, _ in try reader.examine(bytes) }]).first
    }
}
