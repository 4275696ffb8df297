import ReadoutCore

extension RecordQuery {
    /// The index is named because SQLite has no statistics to tell that flagged records are few.
    func source(after cursor: Cursor?) -> (sql: String, values: [(any SQLValue)?]) {
        var conditions: [(String, [any SQLValue])] = [("1", [])]
        // Spelled out, or SQLite could not tell that a partial index applies.
        if !statuses.isEmpty {
            conditions.append(("(" + statuses.map { "status = '\($0.rawValue)'" }.joined(separator: " OR ") + ")", []))
        }
        if let typeID { conditions.append(("template_id = ?", [typeID])) }
        if let meterID { conditions.append(("meter_id = ?", [meterID])) }
        if let meterFlag { conditions.append(("meter_flag = ?", [meterFlag.rawValue])) }
        if isUnassigned { conditions.append(("meter_id IS NULL AND (template_id IS NULL OR meter_flag != '')", [])) }
        if let origin { conditions.append(("origin = ?", [origin.rawValue])) }
        if omitsEstimates { conditions.append(("origin != 'estimated'", [])) }
        if hasPhoto { conditions.append(("origin = 'photo' AND pruned_at IS NULL", [])) }
        var (first, last) = (period?.lowerBound ?? .distantPast, (period?.upperBound ?? .distantFuture) - 1)
        if let cursor {
            if isNewestFirst { last = cursor.takenAt } else { first = cursor.takenAt }
            conditions.append(("(taken_at != ? OR id \(isNewestFirst ? "<" : ">") ?)", [cursor.takenAt, cursor.id]))
        }
        conditions.append(("taken_at BETWEEN ? AND ?", [first, last]))
        let isRare = statuses.count == 1 && statuses != [.accepted]
        let byMeter = statuses == [.flagged] ? "flagged_meter" : isRare ? "status" : "meter"
        let index =
            meterID != nil || isUnassigned ? byMeter : isRare ? "status" : typeID != nil ? "template" : "time"
        return (
            "records INDEXED BY records_by_\(index) WHERE " + conditions.map(\.0).joined(separator: " AND "),
            conditions.flatMap(\.1)
        )
    }
}
