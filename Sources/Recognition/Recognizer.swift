import Imaging
import ReadoutCore

/// Reads photos by template. `read` blocks, and any number of threads may call it at once.
public final class Recognizer: Sendable {
    private let settings: RecognitionSettings
    let engines: TextEngines

    public init(settings: RecognitionSettings) throws {
        self.settings = settings
        engines = try TextEngines(settings: settings)
    }

    public func read(_ photo: Photo, templates: [PreparedTemplate]) throws -> PhotoReading {
        let pyramid = try PhotoPyramid(photo)
        guard let match = try TemplateMatch.best(for: pyramid, among: templates.flatMap(\.references)) else {
            let isBlurred = try CropQuality(pyramid.overview(side: 480)).isBlurred
            return PhotoReading(template: nil, flags: [.noTemplate] + (isBlurred ? [.blurred] : []), fields: [])
        }
        let fields = try zip(match.reference.fields, match.opinions).map { field, first in
            let opinion = try Stopwatch.time(.rereading) {
                try field.reader.reconsider(first, match.view, engines: engines)
            }
            let verdict = Verdict(
                opinion: opinion, field: field.field, quality: try CropQuality(field.placement, in: match.view),
                match: match.standing)
            return verdict.reading(
                outline: match.view.mapping(field.placement.outline), minimumConfidence: settings.minimumConfidence)
        }
        return PhotoReading(template: match.reference.template, flags: match.standing.flags, fields: fields)
    }
}
