import Glibc
import Synchronization

/// A time zone, through libc, whose tables are the system's.
public struct Zone: Hashable, Sendable {
    public static let system = Zone(rule: getenv("TZ").map { String(cString: $0) } ?? ":/etc/localtime")
    public static let utc = Zone(rule: "UTC0")

    /// libc knows one zone at a time.
    private static let loadedRule = Mutex<String>(Zone.system.rule)
    private let rule: String

    private init(rule: String) { self.rule = rule }

    /// libc would silently take an unknown name for UTC.
    public init(named name: String) throws {
        var status = stat()
        guard name.first?.isUppercase == true, !name.contains("."), stat("/usr/share/zoneinfo/" + name, &status) == 0,
            status.st_mode & S_IFMT == S_IFREG
        else { throw Refusal("\(name.quoted) is not a time zone; write it like \"Europe/Prague\"") }
        rule = name
    }

    /// Seconds east of UTC.
    public func offset(at instant: Int) -> Int {
        Self.loadedRule.withLock { loaded in
            if loaded != rule {
                setenv("TZ", rule, 1)
                tzset()
                loaded = rule
            }
            var (instant, parts) = (instant, tm())
            localtime_r(&instant, &parts)
            return parts.tm_gmtoff
        }
    }

    public func timestamp(_ instant: Int) -> Timestamp { Timestamp(instant: instant, offset: offset(at: instant)) }

    /// Of an hour that clocks repeat, the first. A time that they skip falls after the gap.
    public func instant(on date: CivilDate, second: Int = 0) -> Int { instants(on: date, second: second)[0] }

    /// One instant, or in an hour that clocks repeat both, in order.
    func instants(on date: CivilDate, second: Int) -> [Int] {
        let wall = date.number * Seconds.day + second
        let guesses = [wall - Seconds.day, wall + Seconds.day].map { wall - offset(at: $0) }
        if guesses[0] == guesses[1] { return [guesses[0]] }
        let shown = guesses.filter { $0 + offset(at: $0) == wall }
        return shown.isEmpty ? [guesses[0]] : shown
    }
}
