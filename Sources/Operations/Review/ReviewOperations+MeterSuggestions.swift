import ReadoutCore
import Storage

/// A meter that a record may show.
public struct MeterSuggestion: Sendable {
    public let meter: Meter
    public let serial: String?
    /// Its last trusted value before the record.
    public let previous: String?
}

extension Record {
    /// As it was read, however doubtfully.
    var shownSerial: String? {
        fields.first(where: \.stored.field.identifies)?.value
            ?? facts.reading?.result.found?.serials.first?.candidates.first?.value
    }
}

extension ReviewOperations {
    /// Those with a serial like the one read come first, then those whose last reading is nearest below the value.
    public func meterSuggestions(for record: Record, limit: Int = 3) throws -> [MeterSuggestion] {
        let (time, main) = (record.localTime, record.mainField)
        let serial = record.shownSerial.map(Register.key)
        let value = main?.value.flatMap { Double($0) }
        let ranked = try database.read { transaction in
            try transaction.catalog().register.meters.compactMap { meter -> (MeterSuggestion, Int, Double)? in
                let device = meter.device(at: time.instant)
                guard device.templateID == record.template?.id ?? device.templateID, meter.id != record.meter?.id,
                    meter.retiredOn.map({ time.timestamp.date <= $0 }) ?? true
                else { return nil }
                let earlier = RecordQuery(
                    statuses: [.accepted, .reviewed], meterID: meter.id, period: .distantPast..<time.instant)
                let last = try transaction.newest(1, of: earlier).first
                let previous = (record.version == nil ? last?.mainField : last?.fields.first { $0.id == main?.id })?
                    .value
                let misread = serial.flatMap { device.serial.map(Register.key)?.editDistance(to: $0) }
                let rise = value.flatMap { now in previous.flatMap { Double($0) }.map { now - $0 } }
                return (
                    MeterSuggestion(meter: meter, serial: device.serial, previous: previous), min(misread ?? 3, 3),
                    rise.map { $0 < 0 ? .infinity : $0 } ?? .greatestFiniteMagnitude
                )
            }
        }
        return ranked.sorted { ($0.1, $0.2) < ($1.1, $1.2) }.prefix(limit).map(\.0)
    }
}
