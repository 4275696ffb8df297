import ReadoutCore
import Storage

/// A reading without a photo.
struct TypedReading {
    let type: DeviceType
    let meter: Meter?
    let time: CaptureTime
    /// By field id.
    var values: [FieldID: String] = [:]

    var fields: [StoredField] { type.fields }

    /// `name` is a meter's id, or a template that has no meters.
    init(of name: String, at time: CaptureTime, in catalog: Catalog) throws {
        self.time = time
        meter = catalog.register.find(name)
        guard
            let type = meter.map({ catalog.deviceType(of: $0.device(at: time.instant), in: $0) })
                ?? (try? DeviceType(catalog.template(named: name)))
        else { throw Refusal(cause: "unknown-meter-or-template", ["name": name]) }
        guard meter != nil || !catalog.register.hasMeters(typeID: type.id) else {
            throw Refusal(cause: "template-has-meters", ["template": type.name])
        }
        if let retiredOn = meter?.retiredOn, time.shown(in: catalog.zone).timestamp.date > retiredOn {
            throw Refusal(cause: "meter-was-retired", ["meter": name, "date": retiredOn])
        }
        self.type = type
    }

    init(meter: Meter, type: DeviceType, at time: CaptureTime) {
        (self.meter, self.type, self.time) = (meter, type, time)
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
            Decision(.enter, template: type.template, by: author),
            meter.map { Decision(.enter, .meter, new: $0.code, target: .meter($0.id), by: author) },
        ]
        return RecordFacts(
            origin: origin, receivedAt: author.instant, time: time, arrivalFlags: [],
            decisions: subjects.compactMap { $0 } + valueDecisions(by: author))
    }
}
