extension Record: JSONConvertible {
    public var json: JSON {
        [
            "id": id, "file": facts.photo?.fileName, "sha256": facts.photo?.sha256, "template": template?.name,
            "template_version": version?.number, "meter": meter?.code,
            "identified_by": identity.clues.map(\.rawValue), "taken_at": time.timestamp,
            "time_source": time.source.rawValue, "date_only": time.isBareDate, "origin": facts.origin.rawValue,
            "status": status.rawValue, "flags": flags, "fields": fields, "local_time": localTime.timestamp,
            "sent_by": facts.sender?.name, "sent_for": sentFor?.code, "claimed_time": facts.sender?.claimedTime?.exact,
            "same_picture_as": facts.repeatedID, "typed_value": facts.sender?.typedValue,
        ]
    }

    /// The whole log, also what was taken back.
    public func decisionsJSON(zone: Zone) -> [JSON] {
        facts.log.map {
            [
                "at": zone.timestamp($0.author.instant), "by": $0.author.name, "action": $0.action.rawValue,
                "subject": name(of: $0.subject), "old": $0.old, "new": $0.new, "note": $0.author.note,
            ]
        }
    }

    /// What a decision was about, in words.
    public func name(of subject: Decision.Subject) -> String {
        switch subject {
        case .status: "status"
        case .time: "taken_at"
        case .meter: "meter"
        case .template: "template"
        case .field(let id): deviceType?.allFields.first { $0.id == id }?.name ?? "a field of another template"
        }
    }
}

extension FieldState: JSONConvertible {
    public var json: JSON {
        [
            "name": name, "value": value, "read_value": reading?.value, "unit": stored.field.unit,
            "confidence": reading?.roundedConfidence, "flags": flags, "read_flags": reading?.flags ?? [],
            "chosen_by_history": isChosenByHistory,
        ]
    }
}

extension FieldReading: JSONConvertible {
    public var json: JSON {
        [
            "name": name, "value": value, "confidence": roundedConfidence, "flags": flags,
            "outline": outline.corners.map { Point(x: $0.x.rounded(), y: $0.y.rounded()) },
            "evidence": evidence,
        ]
    }

    /// Rounded down, so that it never claims more than was measured.
    public var roundedConfidence: Double { (confidence * 10000).rounded(.down) / 10000 }
}
