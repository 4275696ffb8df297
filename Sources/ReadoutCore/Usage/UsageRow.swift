/// One line of a usage report. Closed periods store these, so the keys must stay decodable.
public struct UsageRow: Sendable, Codable {
    /// A reading that the figure rests on.
    public struct Basis: Sendable, Codable {
        public var recordID: RecordID
        public var value: ExactDecimal
        public var time: CaptureTime
        public var origin: RecordFacts.Origin

        public init(recordID: RecordID, value: ExactDecimal, time: CaptureTime, origin: RecordFacts.Origin) {
            self.recordID = recordID
            self.value = value
            self.time = time
            self.origin = origin
        }
    }

    /// Why a row counts towards no total. Closed periods store the raw values.
    public enum Exclusion: String, Sendable, Codable {
        case notYetInService, retired, addedAfterClosing
    }

    /// Readings are often taken a few days early or late. More is worth a note, and so is a tenth of a short period.
    private static let unremarkableDaysOff = 3
    /// The same at the change of a shift.
    private static let unremarkableSecondsOff = 30 * Seconds.minute

    public var seriesKey: String
    public var fieldID: FieldID?
    /// Nil for a meter that has none.
    public var template: String?
    public var meter: String?
    public var location: String?
    public var building: String?
    public var flat: String?
    public var medium: String?
    public var account: String?
    /// Those that apply in the period.
    public var tariff: String?
    public var field: String?
    public var unit: String?
    public var multiplier: ExactDecimal
    public var period: Range<CivilDate>
    /// The part of `period` that the row is for, in a report by times.
    public var times: TimeSpan?
    public var usage: ExactDecimal?
    public var reason: String?
    /// One reading, or the two that the boundary is interpolated between.
    public var start: [Basis] = []
    public var end: [Basis] = []
    public var events: [String] = []
    public var eventRecords: [RecordID] = []
    public var flaggedRecords: [RecordID] = []
    public var flags: [Flag] = []
    /// The row is as it was when its period was closed.
    public var isClosed = false
    /// For a closed row, what the readings give today.
    public var currentUsage: ExactDecimal?
    /// Nil for a row that counts towards totals.
    public var exclusion: Exclusion?
    /// Whole days from each boundary to its reading, negative if the reading is earlier.
    public var startDaysOff: Int?
    public var endDaysOff: Int?
    /// The meter's first day, if that lies within the period.
    public var serviceStart: CivilDate?

    public init(series: Series, counter: StoredField?, account: String?, period: Range<CivilDate>) {
        seriesKey = series.key
        fieldID = counter?.id
        template = series.template?.name
        meter = series.meter?.code
        location = series.meter?.location
        building = series.meter?.terms.building
        flat = series.meter?.terms.flat
        medium = series.medium?.rawValue
        field = counter?.name
        unit = counter?.field.unit
        multiplier = series.meter?.currentDevice.multiplier ?? .one
        tariff = series.meter?.terms.tariffs(in: period).compactMap(\.name).distinct.joined(separator: "; ").nonBlank
        self.account = account
        self.period = period
    }

    public var recordIDs: [RecordID] { ((start + end).map(\.recordID) + eventRecords).distinct }
    public var isInService: Bool { exclusion != .notYetInService && exclusion != .retired }
    public var hasFarReading: Bool { isFar(startDaysOff) || isFar(endDaysOff) }
    public var isInterpolated: Bool { start.count > 1 || end.count > 1 }
    public var isEstimated: Bool { (start + end).contains { $0.origin == .estimated } }

    /// What has to be billed on top of a closed figure. Nil while today's figure is unknown.
    public var adjustment: ExactDecimal? { isClosed ? currentUsage.map { $0 - (usage ?? .zero) } : nil }

    public var hasChangedSinceClosing: Bool { isClosed && currentUsage != usage }

    /// What a person should know before billing from the row.
    public var notes: [String] {
        let bases = start + end
        let remarks: [String?] = [
            reason, start.contains { $0.origin == .estimated } ? "start estimated" : nil,
            end.contains { $0.origin == .estimated } ? "end estimated" : nil, isInterpolated ? "interpolated" : nil,
            serviceStart.map { "in service from \($0)" },
            distanceNote("start", days: startDaysOff), distanceNote("end", days: endDaysOff),
            minutesNote("start", of: start, at: times?.start), minutesNote("end", of: end, at: times?.end),
            bases.contains { $0.time.source == .modificationTime } ? "dated by a file's modification time" : nil,
            bases.contains { $0.time.source == .arrival } ? "dated by its arrival" : nil,
            bases.contains { $0.origin == .manual } ? "manual reading" : nil,
            flaggedRecords.isEmpty
                ? nil
                : "\(counted(flaggedRecords.count, "flagged record")): " + flags.map(\.rawValue).joined(separator: " "),
            hasChangedSinceClosing && currentUsage == nil ? "the readings no longer give a figure" : nil,
        ]
        return remarks.compactMap { $0 } + events
    }

    /// `days` are negative if the reading is earlier than its boundary.
    private static func warning(ofFarReading meter: String, isStart: Bool, days: Int) -> Phrase {
        let side = Phrase(days < 0 ? "side.early" : "side.late")
        return Phrase(
            isStart ? "warning.start-far-off" : "warning.end-far-off",
            ["meter": meter, "days": days, "count": abs(days), "side": side])
    }

    /// The notes that should make a person look again before sending a bill.
    public var warnings: [Phrase] {
        let name = meter ?? template ?? ""
        let far = [(true, startDaysOff), (false, endDaysOff)].filter { isFar($1) }.map {
            Self.warning(ofFarReading: name, isStart: $0, days: $1 ?? 0)
        }
        let undated = (start + end).filter(\.time.source.isOnlyArrival).map {
            Phrase("warning.dated-by-arrival", ["meter": name, "record": $0.recordID])
        }
        return far + undated
            + (flaggedRecords.isEmpty
                ? [] : [Phrase("warning.flagged-records", ["meter": name, "count": flaggedRecords.count])])
    }

    private func isFar(_ days: Int?) -> Bool {
        usage != nil && abs(days ?? 0) > min(Self.unremarkableDaysOff, period.dayCount / 10)
    }

    private func minutesNote(_ side: String, of bases: [Basis], at time: Timestamp?) -> String? {
        guard let time, usage != nil, bases.count == 1, case let seconds = bases[0].time.instant - time.instant,
            abs(seconds) > Self.unremarkableSecondsOff
        else { return nil }
        return "\(side) read \(counted(abs(seconds) / Seconds.minute, "minute")) \(seconds < 0 ? "early" : "late")"
    }

    private func distanceNote(_ side: String, days: Int?) -> String? {
        guard let days, isFar(days) else { return nil }
        return "\(side) read \(counted(abs(days), "day")) \(days < 0 ? "early" : "late")"
    }
}

extension UsageRow: JSONConvertible {
    public var json: JSON {
        [
            "template": template, "meter": meter, "field": field, "usage": usage, "unit": unit, "reason": reason,
            "from": times?.start.json ?? period.lowerBound.json, "to": times?.end.json ?? period.upperBound.json,
            "account": account, "medium": medium,
            "location": location, "multiplier": multiplier, "start": start.first, "end": end.last,
            "interpolated": isInterpolated, "after_start": start.dropFirst().first, "before_end": end.dropLast().last,
            "events": events, "flags": flags, "flagged_records": flaggedRecords, "closed": isClosed,
            "adjustment": adjustment, "in_service": isInService, "start_days_off": startDaysOff,
            "end_days_off": endDaysOff, "notes": notes, "tariff": tariff, "estimated": isEstimated,
            "building": building, "flat": flat,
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
