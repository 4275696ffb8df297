/// One line of a usage report. Closed periods store these, so the keys must stay decodable.
public struct UsageRow: Sendable, Codable {
    /// A reading that the figure rests on.
    public struct Basis: Sendable, Codable {
        public var recordID: Int
        public var value: ExactDecimal
        public var time: CaptureTime
        public var origin: RecordFacts.Origin

        public init(recordID: Int, value: ExactDecimal, time: CaptureTime, origin: RecordFacts.Origin) {
            self.recordID = recordID
            self.value = value
            self.time = time
            self.origin = origin
        }
    }

    public var seriesKey: String
    public var fieldID: Int?
    public var template: String
    public var meter: String?
    public var location: String?
    public var medium: String?
    public var account: String?
    public var field: String?
    public var unit: String?
    public var multiplier: ExactDecimal
    public var period: Range<CivilDate>
    public var usage: ExactDecimal?
    public var reason: String?
    /// One reading, or the two that the boundary is interpolated between.
    public var start: [Basis] = []
    public var end: [Basis] = []
    public var events: [String] = []
    public var eventRecords: [Int] = []
    public var flaggedRecords: [Int] = []
    public var flags: [Flag] = []
    /// The row is as it was when its period was closed.
    public var isClosed = false
    /// For a closed row, what the readings give today.
    public var currentUsage: ExactDecimal?

    public init(series: Series, counter: StoredField?, account: String?, period: Range<CivilDate>) {
        seriesKey = series.key
        fieldID = counter?.id
        template = series.template.name
        meter = series.meter?.code
        location = series.meter?.location
        medium = series.medium?.rawValue
        field = counter?.name
        unit = counter?.field.unit
        multiplier = series.meter?.currentDevice.multiplier ?? .one
        self.account = account
        self.period = period
    }

    public var recordIDs: [Int] { ((start + end).map(\.recordID) + eventRecords).distinct }
    public var isInterpolated: Bool { start.count > 1 || end.count > 1 }

    /// What has to be billed on top of a closed figure. Nil while today's figure is unknown.
    public var adjustment: ExactDecimal? { isClosed ? currentUsage.map { $0 - (usage ?? .zero) } : nil }

    public var hasChangedSinceClosing: Bool { isClosed && currentUsage != usage }

    /// What a person should know before billing from the row.
    public var notes: [String] {
        let bases = start + end
        let remarks: [String?] = [
            reason, isInterpolated ? "interpolated" : nil,
            bases.contains { $0.time.source == .modificationTime } ? "dated by a file's modification time" : nil,
            bases.contains { $0.origin == .manual } ? "manual reading" : nil,
            flaggedRecords.isEmpty
                ? nil
                : "\(counted(flaggedRecords.count, "flagged record")): " + flags.map(\.rawValue).joined(separator: " "),
            hasChangedSinceClosing && currentUsage == nil ? "the readings no longer give a figure" : nil,
        ]
        return remarks.compactMap { $0 } + events
    }

    /// The closed rows, each with today's figure, followed by today's rows that did not exist at closing.
    public static func overlay(closed: [UsageRow], on current: [UsageRow], perAccount: Bool) -> [UsageRow] {
        func key(_ row: UsageRow) -> String {
            "\(row.seriesKey) \(row.field ?? "") \(row.period) \(perAccount ? row.account ?? "" : "")"
        }
        func isSame(_ left: UsageRow, _ right: UsageRow) -> Bool {
            var renamed = left
            if left.fieldID == right.fieldID { renamed.field = right.field }
            return key(renamed) == key(right)
        }
        let currentBySeries = Dictionary(grouping: current, by: \.seriesKey)
        let closedBySeries = Dictionary(grouping: closed, by: \.seriesKey)
        let kept = closed.map { frozen in
            var row = frozen
            let match = currentBySeries[row.seriesKey]?.first { isSame($0, frozen) }
            (row.isClosed, row.currentUsage) = (true, match == nil && frozen.usage != nil ? .zero : match?.usage)
            (row.flaggedRecords, row.flags) = (match?.flaggedRecords ?? [], match?.flags ?? [])
            return row
        }
        let added = current.filter { row in closedBySeries[row.seriesKey]?.contains { isSame(row, $0) } != true }.map {
            var row = $0
            (row.isClosed, row.currentUsage, row.usage) = (true, row.usage, nil)
            row.reason = "not part of the period when it was closed"
            return row
        }
        return kept + added
    }
}

extension UsageRow: JSONConvertible {
    public var json: JSON {
        [
            "template": template, "meter": meter, "field": field, "usage": usage, "unit": unit, "reason": reason,
            "from": period.lowerBound, "to": period.upperBound, "account": account, "medium": medium,
            "location": location, "multiplier": multiplier, "start": start.first, "end": end.last,
            "interpolated": isInterpolated, "after_start": start.dropFirst().first, "before_end": end.dropLast().last,
            "events": events, "flags": flags, "flagged_records": flaggedRecords, "closed": isClosed,
            "adjustment": adjustment,
        ]
    }
}

extension UsageRow.Basis: JSONConvertible {
    public var json: JSON {
        [
            "record": recordID, "value": value, "taken_at": time.timestamp, "time_source": time.source.rawValue,
            "origin": origin.rawValue,
        ]
    }
}
