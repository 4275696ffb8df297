/// When a meter is to be read, again and again.
public struct Schedule: Equatable, Sendable, CustomStringConvertible {
    private enum Rule: Equatable {
        /// `month` counts from 0 within the cycle. A day past the month's end means its last.
        case months(every: Int, month: Int, day: Int)
        case weekly(weekday: Int)
        /// Seconds since midnight. Empty means any time of the day.
        case daily(times: [Int])
    }

    public static let usualShiftStarts = [6, 14, 22].map { $0 * Seconds.hour }

    private static let cycles = ["monthly": 1, "quarterly": 3, "half-yearly": 6, "yearly": 12]
    private static let weekdays = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

    private let rule: Rule
    public let description: String

    public init(_ text: String) throws {
        let words = text.lowercased().split { $0.isWhitespace || $0 == "," }.map(String.init)
        guard let rule = words.first.flatMap({ Self.rule($0, details: Array(words.dropFirst())) }) else {
            throw Refusal(cause: "not-a-schedule", ["text": text])
        }
        self.rule = rule
        description = words.joined(separator: " ")
    }

    public var hasTimeOfDay: Bool { if case .daily(let times) = rule { !times.isEmpty } else { false } }

    /// When each shift starts, in seconds since midnight and in order. Nil if this is no schedule of shifts.
    public var shiftStarts: [Int]? {
        guard case .daily(let times) = rule, times.count > 1 || description.hasPrefix("shift") else { return nil }
        return times.distinct
    }

    /// The first turn that a reading at `lastRead` does not cover. A meter never read owes the latest turn.
    public func nextTurn(lastRead: Instant?, now: Instant, zone: Zone) -> Instant {
        let start = lastRead.map { $0 + headStart } ?? now
        let today = zone.timestamp(start).date
        let days = lastRead == nil ? Array((-366...0).reversed()) : Array(0...367)
        for offset in days {
            let turns = turns(on: today.adding(days: offset), zone: zone)
            if let turn = lastRead == nil ? turns.last(where: { $0 <= now }) : turns.first(where: { $0 > start }) {
                return turn
            }
        }
        return start
    }

    /// How early a reading may be taken and still count for a turn.
    public var headStart: Int {
        switch rule {
        case .months(let every, _, _): (every == 1 ? 7 : 14) * Seconds.day
        case .weekly: Seconds.day
        case .daily(let times): times.isEmpty ? 0 : Seconds.day / times.count / 4
        }
    }

    private func turns(on date: CivilDate, zone: Zone) -> [Instant] {
        switch rule {
        case .months(let every, let month, let day):
            let isTheDay = date.day == day || (date.day < day && date.adding(days: 1).day == 1)
            return isTheDay && date.monthIndex % every == month % every ? [zone.instant(on: date)] : []
        case .weekly(let weekday): return date.weekday == weekday ? [zone.instant(on: date)] : []
        case .daily(let times): return (times.isEmpty ? [0] : times).map { zone.instant(on: date, second: $0) }
        }
    }

    private static func rule(_ name: String, details: [String]) -> Rule? {
        if ["daily", "shift", "shifts"].contains(name) {
            let times = details.compactMap { try? WrittenTime("2000-01-01 " + $0).second }
            guard times.count == details.count, times.count <= 24 else { return nil }
            return .daily(times: times.isEmpty && name != "daily" ? usualShiftStarts : times.sorted())
        }
        guard details.count <= 1 else { return nil }
        if name == "weekly" {
            let wanted = details.first ?? "monday"
            return weekdays.firstIndex { wanted.count >= 3 && $0.hasPrefix(wanted) }.map { .weekly(weekday: $0) }
        }
        guard let every = cycles[name] else { return nil }
        let parts = (details.first ?? "1").split(separator: "-").map { $0 == "last" ? 31 : Int($0) ?? 0 }
        // The last day of a quarter is in its last month, any other day in its first.
        let month = parts.count == 2 ? parts[0] : details.first == "last" ? every : 1
        guard let day = parts.last, parts.count <= 2, (1...31).contains(day), (1...12).contains(month) else {
            return nil
        }
        return .months(every: every, month: month - 1, day: day)
    }
}
