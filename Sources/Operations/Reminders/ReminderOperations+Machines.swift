import ReadoutCore
import Storage

/// Alarms and services. Each lasts until a person says that it is dealt with, and an alarm also until the value is back.
extension ReminderOperations {
    /// That an alarm was seen, or a service done.
    struct Mark: Codable, Equatable {
        let instant: Instant
        let person: String
        /// For an alarm: the limit that was passed.
        var limit: ExactDecimal?
    }

    /// So many records may lack a field, as other pages of a display do, before its last value is forgotten.
    private static let recordsSearchedForValue = 200
    /// An alarm that has lasted for more records than these since it was acknowledged is taken to be the same one.
    private static let recordsSearchedForCalm = 5000
    private static let marksKey = "alarms-and-services"

    /// Silences each of its alarms until that value has been back. Returns them.
    public func acknowledgeAlarms(of series: Series, by author: Author) throws -> [Reminder] {
        try database.write { transaction in
            var marks = try Self.marks(in: transaction)
            var silenced: [Reminder] = []
            for field in series.fields {
                guard let (alarm, record) = try alarm(of: field, in: series, transaction, now: author.instant) else {
                    continue
                }
                let mark = Mark(instant: record.takenAt.instant, person: author.name, limit: alarm.limit)
                marks[Self.key(.alarm, field, series)] = mark
                silenced.append(
                    Reminder(.alarm, series: series, field: field.name, phrase: alarm.message(for: field.field)))
            }
            try transaction.setState(Self.marksKey, to: marks)
            return silenced
        }
    }

    /// Lets the count to the next service start again, for one counter or for all. Without a time, now. Returns their names.
    public func noteService(of series: Series, field name: String?, time: String?, by author: Author) throws -> [String]
    {
        let instant =
            try time.map { try CaptureTime(typed: $0, zone: zone, now: author.instant).instant } ?? author.instant
        let all = series.counters.filter { $0.field.serviceEvery != nil }
        guard !all.isEmpty else { throw Refusal(cause: "no-service-interval", ["meter": series.name]) }
        let counters = try name.map { [try all.field(named: $0)] } ?? all
        try database.write { transaction in
            var marks = try Self.marks(in: transaction)
            for counter in counters {
                marks[Self.key(.service, counter, series)] = Mark(instant: instant, person: author.name)
            }
            try transaction.setState(Self.marksKey, to: marks)
        }
        return counters.map(\.name)
    }

    /// By a key of the kind, the series and the field.
    static func marks(in transaction: Transaction) throws -> [String: Mark] { try transaction.state(marksKey) ?? [:] }

    func alarmsAndServices(of series: Series, _ transaction: Transaction, now: Instant) throws -> [Reminder] {
        var found: [Reminder] = []
        for field in series.fields {
            if let (alarm, record) = try alarm(of: field, in: series, transaction, now: now) {
                let message = Phrase(
                    "reminder.alarm",
                    ["alarm": alarm.message(for: field.field), "time": record.localTime(in: zone).local])
                found.append(Reminder(.alarm, series: series, field: field.name, recordID: record.id, phrase: message))
            }
            if let reminder = try service(by: field, of: series, transaction, now: now) { found.append(reminder) }
        }
        return found
    }

    private static func key(_ kind: Reminder.Kind, _ field: StoredField, _ series: Series) -> String {
        "\(kind.rawValue) \(series.key) \(field.id)"
    }

    /// Nil if the newest value is within its limits, or its alarm has been acknowledged.
    private func alarm(of field: StoredField, in series: Series, _ transaction: Transaction, now: Instant) throws
        -> (Alarm, RecordDigest)?
    {
        guard field.field.hasAlarm else { return nil }
        let scale = series.deviceType.scales(ofField: field.id).current
        func values(in period: Range<Instant>, limit: Int) throws -> [(alarm: Alarm?, record: RecordDigest)] {
            // A doubt about another field must not hide this one.
            var query = RecordQuery(series: series, statuses: [.accepted, .reviewed, .flagged])
            query.period = period
            query.isNewestFirst = true
            query.omitsEstimates = true
            return try transaction.digests(query, limit: limit).compactMap { record in
                let value = record.value(fieldID: field.id, scale: scale).flatMap { ExactDecimal($0) }
                return value.map { (Alarm($0, of: field.field), record) }
            }
        }
        // A camera's clock may be a little ahead.
        let end = now + Seconds.hour
        guard let newest = try values(in: .distantPast..<end, limit: Self.recordsSearchedForValue).first,
            let alarm = newest.alarm
        else { return nil }
        guard let mark = try Self.marks(in: transaction)[Self.key(.alarm, field, series)], mark.limit == alarm.limit,
            mark.instant < end
        else { return (alarm, newest.record) }
        let since = try values(in: mark.instant..<end, limit: Self.recordsSearchedForCalm)
        return since.allSatisfy { $0.alarm?.limit == alarm.limit } ? nil : (alarm, newest.record)
    }

    /// It counts from the last reading before the service, so it comes rather early than late.
    private func service(by counter: StoredField, of series: Series, _ transaction: Transaction, now: Instant) throws
        -> Reminder?
    {
        guard let interval = counter.field.serviceEvery else { return nil }
        let done = try Self.marks(in: transaction)[Self.key(.service, counter, series)]?.instant
        let start = done ?? Instant(secondsSince1970: 0)
        let entries = try transaction.timeline(of: series.inOwnUnit, counter: counter, around: [start, now]).entries
        guard let last = entries.last(where: { $0.reading.instant <= now }),
            let first = entries.last(where: { $0.reading.instant <= start }) ?? entries.first,
            case let counted = last.total - first.total, counted >= interval
        else { return nil }
        let unit = counter.field.unit.map { " " + $0 } ?? ""
        let since =
            done.map { Phrase("reminder.last-service", ["date": zone.timestamp($0).date]) }
            ?? Phrase("reminder.no-service")
        return Reminder(
            .service, series: series, field: counter.name, recordID: last.reading.recordID,
            phrase:
                Phrase(
                    "reminder.service",
                    ["field": counter.name, "counted": counted, "unit": unit, "since": since, "interval": interval])
        )
    }
}
