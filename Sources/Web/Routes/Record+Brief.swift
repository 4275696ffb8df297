import Operations
import ReadoutCore

/// Shorter forms of a record, for long lists and for tenants.
extension Record {
    /// What a better photo would cure. The other flags come of readings and meters that may be someone else's.
    private static let flagsForTenants: Set<Flag> = [
        .cutOff, .blurred, .glare, .obscured, .noValue, .unreadable, .noReading,
    ]

    /// What a tenant is told of a photo that did not become one of their own readings.
    static var jsonOfStranger: JSON {
        [
            "status": Status.flagged.rawValue, "flags": [Flag](), "fields": [JSON](), "needs_retake": false,
            "duplicate": false,
        ]
    }

    var briefJSON: JSON { briefJSON(flags: flags) }
    var jsonForTenant: JSON { briefJSON(flags: flags.filter(Self.flagsForTenants.contains)) }

    private func briefJSON(flags: [Flag]) -> JSON {
        let numbers = fields.filter(\.stored.field.isNumeric)
        let pictured = facts.photo?.isPruned == false ? numbers.first { frame(of: $0) != nil } : nil
        return [
            "id": id, "meter": meter?.code, "status": status.rawValue, "local_time": localTime.timestamp,
            "date_only": time.isBareDate, "flags": flags, "needs_retake": needsRetake, "crop": pictured?.name,
            "fields": numbers.map { ["name": $0.name, "value": $0.value, "unit": $0.stored.field.unit] as JSON },
        ]
    }
}
