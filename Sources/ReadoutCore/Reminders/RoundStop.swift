/// Where one meter stands on the round.
public struct RoundStop: Sendable {
    /// The raw values are shown in JSON.
    public enum Progress: String, Sendable {
        case left, retake
        case nobodyHome = "nobody-home"
        /// It was read, and the reading waits for review.
        case inDoubt = "in-doubt"
        case done

        /// The person who walks the round has nothing more to do there.
        public var isDone: Bool { self == .done || self == .inDoubt }
    }

    /// A visit that gave no reading. It is stored.
    public struct MissedVisit: Sendable, Codable {
        public let instant: Instant
        public let by: String
        public let note: String?

        public init(at instant: Instant, by author: Author) {
            (self.instant, by, note) = (instant, author.name, author.note)
        }
    }

    /// A round takes at most this long. For a meter with no schedule, an older reading belongs to an earlier round.
    public static let longestRound = 14 * Seconds.day

    public let series: Series
    /// Its next turn, if it has a schedule.
    public let turn: Reminder?
    /// Its newest record that is trusted and no estimate.
    public let lastRead: Record?
    /// A later record that is flagged or rejected.
    public let lastTry: Record?
    /// Only if it belongs to this round, and no reading has come since.
    public let missedVisit: MissedVisit?
    public let progress: Progress

    /// `newest` is its newest record of any status.
    public init(
        series: Series, turn: Reminder?, lastRead: Record?, newest: Record?, visit: MissedVisit?, now: Instant,
        zone: Zone
    ) {
        (self.series, self.turn, self.lastRead) = (series, turn, lastRead)
        func counts(_ instant: Instant) -> Bool {
            guard let schedule = series.meter?.schedule else { return now - instant <= Self.longestRound }
            return now < schedule.nextTurn(lastRead: instant, now: now, zone: zone) - schedule.headStart
        }
        // A poor second shot beside a good first one needs no third.
        lastTry = newest.flatMap {
            $0.time.instant >= (lastRead?.time.instant ?? .distantPast) + Seconds.hour ? $0 : nil
        }
        let isDone = turn.map { !$0.isOpen } ?? lastRead.map { counts($0.time.instant) } ?? false
        let recentTry = lastTry.flatMap { counts($0.time.instant) ? $0 : nil }
        missedVisit = visit.flatMap {
            !isDone && counts($0.instant) && $0.instant >= newest?.time.instant ?? .distantPast ? $0 : nil
        }
        if missedVisit != nil {
            progress = .nobodyHome
        } else if recentTry?.needsRetake == true {
            progress = .retake
        } else if recentTry?.status == .flagged, turn?.missing.dropFirst().isEmpty ?? true {
            progress = .inDoubt
        } else {
            progress = isDone ? .done : .left
        }
    }
}
