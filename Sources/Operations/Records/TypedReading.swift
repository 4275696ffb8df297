import ReadoutCore
import Storage

/// A reading without a photo.
struct TypedReading {
    let template: StoredTemplate
    let meter: Meter?
    let time: CaptureTime
    /// By field id.
    var values: [FieldID: String] = [:]

    var fields: [StoredField] { template.current.fields }

    /// `name` is a meter's id, or a template that has no meters.
    init(of name: String, at time: CaptureTime, in catalog: Catalog) throws {
        self.time = time
        meter = catalog.register.find(name)
        guard
            let template = meter.flatMap({ catalog.template(of: $0.device(at: time.instant), in: $0) })
                ?? (try? catalog.template(named: name))
        else { throw Refusal(cause: "unknown-meter-or-template", ["name": name]) }
        guard meter != nil || !catalog.register.hasMeters(templateID: template.id) else {
            throw Refusal(cause: "template-has-meters", ["template": template.name])
        }
        if let retiredOn = meter?.retiredOn, time.shown(in: catalog.zone).timestamp.date > retiredOn {
            throw Refusal(cause: "meter-was-retired", ["meter": name, "date": retiredOn])
        }
        self.template = template
    }

    init(meter: Meter, template: StoredTemplate, at time: CaptureTime) {
        (self.meter, self.template, self.time) = (meter, template, time)
    }

    mutating func set(_ typed: [(field: String, text: String)]) throws {
        for (name, text) in typed {
            let field = try fields.field(named: name)
            values[field.id] = try field.typedValue(text)
        }
    }

    func valueDecisions(replacing old: [FieldID: String] = [:], by author: Author) -> [Decision] {
        fields.filter { values[$0.id] != nil && !$0.isSameValue(values[$0.id], old[$0.id]) }.map {
            Decision(.enter, .field(id: $0.id), old: old[$0.id], new: values[$0.id], by: author)
        }
    }

    func facts(origin: RecordFacts.Origin, by author: Author) -> RecordFacts {
        let subjects = [
            Decision(.enter, .template, new: template.shownName, target: .version(template.current.id), by: author),
            meter.map { Decision(.enter, .meter, new: $0.code, target: .meter($0.id), by: author) },
        ]
        return RecordFacts(
            origin: origin, receivedAt: author.instant, time: time, arrivalFlags: [],
            decisions: subjects.compactMap { $0 } + valueDecisions(by: author))
    }
}
