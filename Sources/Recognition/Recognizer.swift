import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// Reads photos: a template or the finder locates the fields, the reader of each kind reads them, and the judge says
/// how sure that is.
///
/// Reading blocks, and any number of threads may do it at once. A result never depends on earlier photos.
public final class Recognizer: Sendable {
    /// When a reading and serials are also sought with no template, for `PhotoReading.found`.
    public enum DeviceSearch: Sendable {
        case never, ifNoneFits, always
    }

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

    /// The counter, display or gauge that the photo shows, as the field `reading`. If there is none, the reading has no
    /// fields, and the flag `no-reading`.
    public func read(_ photo: Photo) throws -> PhotoReading {
        let (device, modelIDs) = try deviceFinder(in: PhotoPyramid(photo)).device(for: .looking)
        let fields = [device.counter?.reading()].compactMap { $0 }
        var reading = PhotoReading(
            template: nil, flags: fields.isEmpty ? [.noReading] : [], fields: fields,
            provenance: Provenance(models: modelIDs.sorted()))
        reading.found = device
        return reading
    }

    /// By the template that fits best. If none does, the reading has no fields, and the flag `no-template`.
    public func read(
        _ photo: Photo, templates: [PreparedTemplate], search: DeviceSearch = .never, until isSettled: SerialTest? = nil
    ) throws
        -> PhotoReading
    {
        let pyramid = try PhotoPyramid(photo)
        let finder = deviceFinder(in: pyramid)
        let references = templates.flatMap(\.references)
        let outcome = try TemplateSearch(for: references, in: pyramid, rows: finder.rows, models: models).outcome()
        var reading = try outcome.map(self.reading) ?? unmatched(pyramid)
        if let template = templates.first(where: { $0.template.name == reading.template })?.template {
            reading.keepShownFields(of: template)
        }
        guard search == .always || (search == .ifNoneFits && reading.template == nil) else { return reading }
        let (device, modelIDs) = try finder.device(for: .recording, until: isSettled)
        reading.found = device
        reading.provenance.models = modelIDs.union(reading.provenance.models).sorted()
        return reading
    }

    func deviceFinder(in photo: PhotoPyramid) -> DeviceFinder {
        DeviceFinder(
            photo: photo, rows: RowSearch(photo: photo, models: models), models: models, engines: engines,
            minimumConfidence: settings.minimumConfidence)
    }

    private func unmatched(_ photo: PhotoPyramid) throws -> PhotoReading {
        let isBlurred = try CropQuality(photo.overview(side: Self.overviewSide)).signs.reasons.contains(.blurred)
        return PhotoReading(template: nil, flags: isBlurred ? [.noTemplate, .blurred] : [.noTemplate], fields: [])
    }

    /// Each field has a value or a flag, and repeats the doubts about the place.
    private func reading(of outcome: TemplateSearch.Outcome) throws -> PhotoReading {
        let (match, flags) = outcome
        var (fields, modelIDs) = ([FieldReading](), Set<String>())
        for entry in match.entries {
            let values = try Stopwatch.time(.rereading) { try crossChecked(entry) }
            let assessment = try Assessment(
                of: values, at: entry.located, alignment: match.location.score, by: models.judge)
            fields.append(
                assessment.reading(
                    of: entry.located, flags: values.flags.union(flags), minimumConfidence: settings.minimumConfidence))
            modelIDs.formUnion(values.modelIDs)
        }
        return PhotoReading(
            template: match.reference.template.name, flags: flags, fields: fields,
            provenance: Provenance(models: modelIDs.sorted(), reference: match.reference.id))
    }

    private func crossChecked(_ entry: ReferenceFields.Entry) throws -> ValueChances {
        let values = try models.reader(for: entry.located.field.kind)
            .crossCheck(entry.values, of: entry.located, engines: engines).adjusted(for: entry.change)
        guard let taught = entry.scales, let seen = try PrintedScales(of: entry.located, models: models) else {
            return values
        }
        return taught.agree(with: seen) ? values : values.flagged(.doubtfulScale)
    }
}

extension ValueChances {
    fileprivate func adjusted(for change: FieldWords.Change?) -> ValueChances {
        switch change {
        case nil: self
        case .label: flagged(.otherLabel)
        case .unit: flagged(.otherUnit)
        case .prefix(let factor): converted(by: factor)
        }
    }
}

extension PhotoReading {
    /// Leaves out the fields of other registers and pages, unless the code that says so is in doubt.
    fileprivate mutating func keepShownFields(of template: Template) {
        let sure = fields.filter(\.flags.isEmpty)
        fields.removeAll { reading in
            guard let field = template.field(named: reading.name) else { return false }
            return !template.isShown(field) { name in sure.first { $0.name == name }?.value }
        }
    }
}
