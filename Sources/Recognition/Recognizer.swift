import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// Reads photos: a locator finds the fields, and the reader of each kind reads them.
///
/// Reading blocks, and any number of threads may do it at once. A result never depends on earlier photos.
public final class Recognizer: Sendable {
    /// A photo in which nothing is found is judged for blur at this length in pixels.
    private static let overviewSide = 480

    private let settings: RecognitionSettings
    let models: ModelSet
    let engines: TextEngines

    /// Without `models`, the built-in ones are used. It refuses a language or text models that cannot be used.
    public init(settings: RecognitionSettings, models: ModelSet? = nil) throws {
        self.settings = settings
        self.models = try models ?? .builtIn()
        engines = try TextEngines(language: settings.language, textModels: settings.textModels)
    }

    /// By the template that fits best. If none does, the reading has no fields, and the flag `no-template`.
    public func read(_ photo: Photo, templates: [PreparedTemplate]) throws -> PhotoReading {
        try read(photo, by: TemplateLocator(references: templates.flatMap(\.references), models: models))
    }

    /// The fields that a locator finds. Each has a value or a flag, and repeats the locator's own flags.
    public func read(_ photo: Photo, by locator: some Locator) throws -> PhotoReading {
        let pyramid = try PhotoPyramid(photo)
        guard let location = try locator.locate(in: pyramid) else {
            let isBlurred = try CropQuality(pyramid.overview(side: Self.overviewSide)).isBlurred
            let flags: [Flag] = isBlurred ? [.noTemplate, .blurred] : [.noTemplate]
            return PhotoReading(template: nil, flags: flags, fields: [])
        }
        var (fields, modelIDs) = ([FieldReading](), Set<String>())
        for (located, first) in location.fields {
            let reader = models.reader(for: located.field.kind)
            let values = try Stopwatch.time(.rereading) { try reader.reconsider(first, of: located, engines: engines) }
            let assessment = try FieldAssessment(values, of: located, in: location, calibration: reader.calibration)
            fields.append(assessment.reading(minimumConfidence: settings.minimumConfidence))
            modelIDs.formUnion(values.modelIDs)
        }
        return PhotoReading(
            template: location.reference?.template, flags: location.flags, fields: fields,
            provenance: Provenance(models: modelIDs.sorted(), reference: location.reference?.id))
    }
}
