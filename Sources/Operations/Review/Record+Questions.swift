import ReadoutCore

/// One thing about a record that a person has to settle.
public enum ReviewQuestion: Equatable, Sendable {
    case template, meter
    /// About the file or its time.
    case arrival
    case field(name: String)
}

extension Record {
    /// In the order to ask: a serial may settle the meter, and its history or a register's code may settle a value.
    public var questions: [ReviewQuestion] {
        guard status == .flagged else { return [] }
        guard deviceType != nil else { return [.template] }
        let doubtful = fields.filter(\.holdsRecordBack)
        let serial = doubtful.filter { $0.stored.field.identifies && $0.value != nil }.map(\.name)
        let selectorIDs = version?.selectors.map(\.id) ?? []
        let selectors = doubtful.filter { selectorIDs.contains($0.id) }.map(\.name)
        return serial.map(ReviewQuestion.field) + (identity.flag == nil ? [] : [.meter])
            + (ownFlags.allSatisfy { $0 == identity.flag } ? [] : [.arrival])
            + (selectors + doubtful.map(\.name)).distinct.filter { !serial.contains($0) }.map(ReviewQuestion.field)
    }

    /// The value that the record is mostly about.
    public var mainField: FieldState? {
        fields.first(where: \.stored.field.cumulative) ?? fields.first(where: \.stored.field.isNumeric) ?? fields.first
    }

    /// Whether both are flagged for the same reasons and, as far as can be told, come from one camera.
    public func isLike(_ other: Record) -> Bool {
        func source(_ record: Record) -> [String?] {
            let serial = record.meter == nil ? record.shownSerial : nil
            let folder = record.facts.photo?.pathComponents.dropLast().joined(separator: "/")
            return [record.template?.name, record.meter?.code, serial, folder]
        }
        return !questions.isEmpty && questions == other.questions && Set(flags) == Set(other.flags)
            && source(self) == source(other)
    }
}

extension FieldState {
    private static let sureCharacter = 0.9
    private static let leastRunnerUp = 0.005

    /// Other values that the photo supports, likeliest first.
    public var runnersUp: [Candidate] {
        Array((reading?.candidates ?? []).filter { $0.value != value && $0.confidence >= Self.leastRunnerUp }.prefix(3))
    }

    /// The places of the value's characters that the machine is unsure of.
    public var doubtfulPlaces: [Int] {
        guard !isSettled, let candidate = reading?.candidates.first(where: { $0.value == value }) else { return [] }
        let chances = candidate.characterConfidences
        return chances.indices.filter { chances[$0] < Self.sureCharacter }
    }
}
