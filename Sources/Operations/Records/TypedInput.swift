import ReadoutCore

extension CaptureTime {
    init(typed text: String, zone: Zone, now: Instant) throws {
        try self.init(typed: WrittenTime(text), as: text, zone: zone, now: now)
    }

    init(typed written: WrittenTime, as text: String, zone: Zone, now: Instant) throws {
        self.init(written, source: .person, zone: zone)
        guard try flags(now: now, distrustingModificationTime: false).isEmpty else {
            throw Refusal(cause: "future-time", ["text": text])
        }
    }
}

extension [StoredField] {
    /// An empty name stands for the only counter, or the only numeric field.
    func field(named name: String) throws -> StoredField {
        if let field = first(where: { $0.name.lowercased() == name.lowercased() }) { return field }
        let obvious = [filter(\.field.cumulative), filter(\.field.isNumeric)].first { $0.count == 1 }
        if name.isEmpty, let obvious { return obvious[0] }
        if name.isEmpty { throw Refusal(cause: "needs-field", ["fields": map(\.name)]) }
        throw Refusal(cause: "unknown-field", ["field": name, "fields": map(\.name)])
    }
}

extension Decision {
    /// Accepts or rejects a record as a whole.
    init(_ action: Action, statusOf record: Record, by author: Author) {
        let status: Record.Status = action == .reject ? .rejected : .reviewed
        self.init(action, .status, old: record.status.rawValue, new: status.rawValue, by: author)
    }
}
