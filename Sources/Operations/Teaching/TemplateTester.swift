import FoundationEssentials
import Imaging
import Platform
import ReadoutCore
import Recognition

/// Tries one stored template on photos, and stores nothing.
public struct TemplateTester: Sendable {
    /// How the template did on one photo.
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
        template = try home.templates.prepared(home.catalog().template(named: name).current)
        recognizer = try Recognizer(home.settings)
        others = try PhotoReader(home: home)
    }

    /// Stores nothing.
    public func read(_ path: FilePath) throws -> Outcome {
        let photo = try Photo(at: path)
        let reading = try recognizer.read(photo, templates: [template]).checked(
            photo: photo, against: template.template)
        let isDoubted = reading.template == nil || reading.flags.contains(.weakAlignment)
        let best = isDoubted ? try others.examine(photo.bytes).reading.result.template : nil
        return Outcome(photo: photo, reading: reading, otherTemplate: best == template.template.name ? nil : best)
    }
}
