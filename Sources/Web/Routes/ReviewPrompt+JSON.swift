import Operations
import ReadoutCore

extension ReviewPrompt {
    /// Its decisions are bodies for the route that takes them, but for the stamp.
    func json(in catalog: Catalog) -> JSON {
        let serials = otherSerial.map { shown -> JSON in
            let counters = record.fields.map(\.stored.field).filter(\.cumulative)
            return [
                "shown": shown, "listed": record.device?.serial, "key": record.meter.map(catalog.series)?.key,
                "counters": counters.map { ["name": $0.name, "unit": $0.unit, "cumulative": true] as JSON },
                "correction": serialCorrection?.json,
            ]
        }
        return [
            "about": question?.subject, "field": field?.name, "reasons": reasons, "likeliest": likeliest.code,
            "acceptance": acceptance?.json, "picks": picks.map { $0.json(zone: catalog.zone) }, "use": use?.json,
            "new_meter": offer?.correction.registersMeter == true ? offer?.correction.json : nil,
            "other_serial": serials, "comparison": comparison.flatMap(json(ofComparison:)),
        ]
    }

    private func json(ofComparison other: Record) -> JSON? {
        guard let theirs = field(of: other) else { return nil }
        return [
            "id": other.id, "meter": other.meter?.code, "local_time": other.localTime.timestamp, "field": theirs.name,
            "value": theirs.value, "has_crop": other.facts.photo?.isPruned == false && other.frame(of: theirs) != nil,
        ]
    }
}

extension ReviewQuestion {
    fileprivate var subject: String {
        switch self {
        case .template: "template"
        case .meter: "meter"
        case .arrival: "arrival"
        case .field: "field"
        }
    }
}

extension ReviewPrompt.Answer {
    fileprivate var code: String {
        switch self {
        case .accept: "accept"
        case .reject: "reject"
        case .pick(let index): "pick-\(index + 1)"
        case .typeValue: "type-value"
        case .nameMeter: "name-meter"
        case .newMeter: "new-meter"
        case .replaceDevice: "replace-device"
        case .correctSerial: "correct-serial"
        }
    }
}

extension ReviewPrompt.Pick {
    fileprivate func json(zone: Zone) -> JSON {
        let facts: JSON =
            switch subject {
            case .value(let candidate): ["value": candidate.value, "confidence": candidate.confidence]
            case .meter(let suggestion): suggestion.json
            case .time(let time): ["time": time.shown(in: zone).timestamp]
            }
        return facts.merging(["use": use?.json, "decision": correction.json])
    }
}

extension ReviewPrompt.Use {
    fileprivate var json: JSON { ["amount": amount, "days": (seconds + Seconds.day / 2) / Seconds.day] }
}

extension MeterSuggestion {
    var json: JSON { ["meter": meter.code, "location": meter.location, "serial": serial, "previous": previous] }
}

extension ReviewAction {
    fileprivate var json: JSON {
        switch self {
        case .accept: ["action": "accept"]
        case .reject: ["action": "reject"]
        case .confirm(let field): ["action": "accept-field", "field": field]
        case .confirmArrival: ["action": "accept-arrival"]
        case .correct(let correction): correction.json
        }
    }
}

extension Correction {
    fileprivate var json: JSON {
        let body: JSON = [
            "action": "correct", "values": JSON.object(values.map { ($0.field, $0.text.json) }), "meter": meter,
            "register": registersMeter, "time": time, "serial": serial,
        ]
        return body.withoutNulls
    }
}
