/// Something that a person should do or know about a meter.
public struct Reminder: Sendable, JSONConvertible {
    /// In the order of urgency.
    public enum Kind: String, CaseIterable, Sendable {
        case alarm
        case highUse = "high-use"
        case nonstopUse = "nonstop-use"
        case zeroUse = "zero-use"
        case quietCamera = "quiet-camera"
        case blindCamera = "blind-camera"
        case service
        case calibration
        case overdue
        case dueToday = "due-today"
        case retake
        case dueNext = "due-next"

        /// News is announced when it happens, the rest once a day.
        public var isNews: Bool { ![.overdue, .dueToday, .retake, .dueNext].contains(self) }
    }

    public let kind: Kind
    public let series: Series?
    /// The name of the field that an alarm or a service is about.
    public private(set) var field: String?
    public let due: Timestamp?
    public let recordID: RecordID?
    public private(set) var message: String
    /// What the message says, for the kinds whose message the page shows.
    private var phrase: Phrase?
    /// The registers that are still to be read, of a display that cycles through several.
    public private(set) var missing: [String] = []
    /// For a turn of a schedule: from when a reading counts for it.
    public private(set) var opens: Timestamp?
    /// A reading now would count for the turn, so the meter is still to be read on this round.
    public private(set) var isOpen = false

    public init(
        _ kind: Kind, series: Series?, field: String? = nil, due: Timestamp? = nil, recordID: RecordID? = nil,
        message: String
    ) {
        self.kind = kind
        self.series = series
        self.field = field
        self.due = due
        self.recordID = recordID
        self.message = message
    }

    public init(_ kind: Kind, series: Series, field: String, recordID: RecordID? = nil, phrase: Phrase) {
        self.init(kind, series: series, field: field, recordID: recordID, message: phrase.description)
        self.phrase = phrase
    }

    public init(series: Series, schedule: Schedule, lastRead: CaptureTime?, now: Instant, zone: Zone) {
        let turn = zone.timestamp(schedule.nextTurn(lastRead: lastRead?.instant, now: now, zone: zone))
        let today = zone.timestamp(now).date
        let isLate = schedule.hasTimeOfDay ? turn.instant + Seconds.hour < now : turn.date < today
        let when = schedule.hasTimeOfDay ? String(turn.local.dropLast(3)) : turn.date.description
        self.init(
            isLate ? .overdue : turn.date <= today ? .dueToday : .dueNext, series: series, due: turn,
            message: "due \(when), " + (lastRead.map { "last read \($0.shown(in: zone).local)" } ?? "never read"))
        opens = zone.timestamp(turn.instant - schedule.headStart)
        isOpen = kind != .dueNext || now >= turn.instant - schedule.headStart
        if isOpen, kind == .dueNext { message += "; it can be read now" }
    }

    /// For a display that cycles, which is due as long as any of its registers is. Nil without registers.
    public init?(
        series: Series, schedule: Schedule, registers: [(name: String, lastRead: CaptureTime?)], now: Instant,
        zone: Zone
    ) {
        let turns = registers.map { Reminder(series: series, schedule: schedule, lastRead: $1, now: now, zone: zone) }
        guard let first = turns.min(by: { $0.due?.instant ?? now < $1.due?.instant ?? now }) else { return nil }
        self = first
        let isBegun = turns.contains { $0.due != first.due }
        guard isBegun || isOpen else { return }
        missing = zip(registers, turns).filter { $1.due == first.due || $1.kind != .dueNext }.map(\.0.name)
        message += "; still missing: " + missing.joined(separator: ", ")
    }

    /// With a further remark at the end of its message.
    public func adding(_ remark: String?) -> Reminder {
        var reminder = self
        reminder.message += remark.map { "; " + $0 } ?? ""
        return reminder
    }

    public var summary: String { [kind.rawValue, series?.name, message].compactMap { $0 }.joined(separator: ": ") }

    public var json: JSON {
        [
            "kind": kind.rawValue, "meter": series?.meter?.code, "template": series?.template?.name,
            "location": series?.meter?.location, "due": due, "record": recordID, "message": message, "missing": missing,
            "opens": opens, "open": isOpen, "field": field, "phrase": phrase,
        ]
    }
}
