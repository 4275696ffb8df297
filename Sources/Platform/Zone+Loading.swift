import CZones
import Glibc
import ReadoutCore

extension Zone {
    private static let tablesFolder: FilePath = "/usr/share/zoneinfo"
    private static let systemFile: FilePath = "/etc/localtime"

    /// The zone that `TZ` or else /etc/localtime gives. It is left to libc, so that `TZ` means what it does to every
    /// other program: cctz knows no POSIX rule, such as `CET-1CEST,M3.5.0,M10.5.0/3`.
    public static let system = Zone(name: systemName) { instant in
        var (seconds, parts) = (instant.secondsSince1970, tm())
        localtime_r(&seconds, &parts)
        return parts.tm_gmtoff
    }

    /// A zone of the system's tables, such as Europe/Prague.
    public init(named name: String) throws {
        guard Self.isInTables(name), let rules = ZoneRules(named: name) else {
            throw Refusal(cause: "unknown-time-zone", ["zone": name])
        }
        self.init(name: name) { rules.offset(at: $0) }
    }

    /// The link is followed, so that the name changes when the machine is given another zone.
    private static var systemName: String {
        guard let rule = getenv("TZ").map({ String(cString: $0) }) else { return ":\(systemFile.resolved)" }
        return rule.isEmpty ? utc.name : rule
    }

    /// cctz would also take any path, and names of its own.
    private static func isInTables(_ name: String) -> Bool {
        guard name.first?.isUppercase == true, !name.contains(".") else { return false }
        return (try? (tablesFolder / FilePath(name)).status())?.isFile == true
    }
}

/// One zone's changes of offset, held by cctz. They never change once they are loaded.
private final class ZoneRules: @unchecked Sendable {
    private let rules: OpaquePointer

    init?(named name: String) {
        guard let rules = zone_load(name) else { return nil }
        self.rules = rules
    }

    deinit { zone_free(rules) }

    func offset(at instant: Instant) -> Int { Int(zone_offset(rules, Int64(instant.secondsSince1970))) }
}
