/// A place where something is measured, with the devices that have done so in turn.
public struct Meter: Equatable, Sendable {
    /// A detail that the user keeps, and readout only passes on.
    public struct Column: Equatable, Sendable, Codable {
        public var name: String
        public var value: String

        public init(name: String, value: String) {
            self.name = name
            self.value = value
        }
    }

    public var id = MeterID.unsaved
    /// What people call its id.
    public var code: String
    /// Folders and printed labels may still carry these.
    public var formerCodes: [String] = []
    public var medium: Medium?
    public var location: String?
    public var schedule: Schedule?
    /// The most that its counters can rise in a day, before the multiplier.
    public var maxPerDay: ExactDecimal?
    /// The largest fall of its counters that is no fault. Nil leaves it to `CounterRules`.
    public var tolerance: ExactDecimal?
    /// Its counters also run backwards, as when solar panels feed the grid.
    public var isReversible = false
    /// The day on which it was registered. Nil for a meter from before that was noted.
    public var addedOn: CivilDate?
    /// Other meters had been read by then, so it is a new one rather than part of the first list.
    public var wasAddedLater = false
    /// Its last day of service.
    public var retiredOn: CivilDate?
    /// The user's own columns.
    public var extras: [Column] = []
    /// Oldest first, never empty.
    public var devices: [Device]
    /// Oldest first. Each lasts until the next.
    public var tenancies: [Tenancy] = []
    public var terms = MeterTerms()

    public init(code: String, devices: [Device]) {
        self.code = code
        self.devices = devices
    }

    public var currentDevice: Device {
        get { devices[devices.count - 1] }
        set { devices[devices.count - 1] = newValue }
    }

    /// The first one, for any time before the first replacement.
    public func device(at instant: Instant) -> Device {
        devices.last { $0.installedAt ?? .distantPast <= instant } ?? devices[0]
    }

    /// Nil while nobody is billed.
    public func account(on date: CivilDate) -> String? { tenancies.account(on: date) }

    public func isBilled(to name: String, on date: CivilDate) -> Bool {
        account(on: date).map(Account.key) == Account.key(name)
    }

    /// The days on which another account takes over.
    public var accountChanges: [CivilDate] {
        tenancies.compactMap(\.since).filter { day in
            account(on: day).map(Account.key) != account(on: day.adding(days: -1)).map(Account.key)
        }
    }

    /// The stretches of `period` between changes of account.
    public func accounts(in period: Range<CivilDate>) -> [(account: String?, period: Range<CivilDate>)] {
        period.cut(at: accountChanges).map { (account(on: $0.lowerBound), $0) }
    }

    /// The stretches of `period` in which the account with this `Account.key` is billed for it.
    public func periods(ofAccount key: String, in period: Range<CivilDate>) -> [Range<CivilDate>] {
        accounts(in: period).filter { $0.account.map(Account.key) == key && !$0.period.isEmpty }.map(\.period)
    }

    /// Without a date, from the start.
    public mutating func bill(to account: String?, since date: CivilDate?) {
        tenancies.set(Tenancy(account: account, since: date))
    }

    /// Refuses an id that could not be typed or shown.
    public static func check(code: String) throws -> String {
        guard (1...64).contains(code.count), code == code.printable, code == code.trimmed else {
            throw Refusal(cause: "wrong-meter-id", ["meter": code])
        }
        return code
    }
}

/// One piece of hardware in a meter's place. Its counters have a history of their own.
public struct Device: Equatable, Sendable {
    public var id: DeviceID
    public var typeID: DeviceTypeID
    public var serial: String?
    public var multiplier: ExactDecimal
    /// Nil for a meter's first device.
    public var installedAt: Instant?
    /// The last day on which its calibration holds.
    public var calibratedUntil: CivilDate?
    /// For a device with no template: what a person has said of its format, and what its photos have shown.
    public var statedFormat = CounterFormat()
    public var learntFormat = CounterFormat()

    public init(
        id: DeviceID = .unsaved, typeID: DeviceTypeID, serial: String? = nil, multiplier: ExactDecimal = .one,
        installedAt: Instant? = nil
    ) {
        self.id = id
        self.typeID = typeID
        self.serial = serial
        self.multiplier = multiplier
        self.installedAt = installedAt
    }

    /// What a person has said comes first.
    public var format: CounterFormat { statedFormat.completed(by: learntFormat) }

    /// False if a photo with this unit shows another meter, or a value of this one that is no counter.
    public func mayCount(in unit: String, medium: Medium?) -> Bool {
        let isStated = statedFormat.unit != nil && UnitSymbol.agree(statedFormat.unit, unit)
        let addsUp = PrintedUnit(unit)?.isMomentary != true
        return medium?.allows(unit: unit) != false && (addsUp || isStated)
    }

    /// Refuses one with which sums would not stay exact.
    public static func check(multiplier: ExactDecimal) throws -> ExactDecimal {
        let trimmed = multiplier.trimmed()
        guard trimmed > .zero, trimmed < .powerOfTen(6), trimmed.scale <= 6 else {
            throw Refusal(cause: "wrong-multiplier", ["multiplier": multiplier])
        }
        return trimmed
    }
}

/// A stretch of time in which one account is billed for a meter.
public struct Tenancy: Equatable, Sendable, Codable {
    /// Nil while nobody is billed.
    public var account: String?
    /// Nil means from the start.
    public var since: CivilDate?

    public init(account: String?, since: CivilDate?) {
        self.account = account
        self.since = since
    }
}
