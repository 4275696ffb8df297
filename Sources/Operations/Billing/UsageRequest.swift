import ReadoutCore

/// Whose use is wanted, for which days or times, and how it is cut up.
public struct UsageRequest: Sendable {
    public var period: Range<CivilDate>
    /// For a period that does not start and end at midnight. `period` then has the days that it touches.
    public var times: Range<Instant>?
    /// Cuts the period into hours, shifts, days, months or years.
    public var unit: CalendarUnit?
    /// Cuts each meter's period where its account changes.
    public var isPerAccount = false
    public var account: String?
    public var scope = BillingScope.everything
    public var meterID: MeterID?
    public var typeID: DeviceTypeID?
    public var interpolates = false

    public init(period: Range<CivilDate>) { self.period = period }

    /// Nil unless the end is later than the start.
    public init?(from start: WrittenTime, to end: WrittenTime, zone: Zone) {
        let first = start.timestamp(in: zone).instant
        let last = end.timestamp(in: zone).instant
        guard first < last else { return nil }
        if start.second ?? 0 == 0, end.second ?? 0 == 0, start.date < end.date {
            period = start.date..<end.date
        } else {
            period = TimeSpan(first..<last, zone: zone).days
            times = first..<last
        }
    }

    /// Its rows are for `TimeSpan`s, which are never closed or billed.
    public var isByTimes: Bool { times != nil || unit?.isWithinDay == true }

    /// A report by times cuts each of these further.
    public var parts: [Range<CivilDate>] { times == nil ? unit?.split(period) ?? [period] : [period] }

    /// About how many rows each counter gets.
    public var rowCount: Int {
        let rowsPerPart = unit == .hour ? 24 : unit == .shift ? Schedule.usualShiftStarts.count : 1
        return (unit?.split(period).count ?? 1) * rowsPerPart
    }

    /// What the rows of this series are for.
    func spans(of series: Series, in catalog: Catalog) -> [TimeSpan] {
        let zone = catalog.zone
        func instants(of days: Range<CivilDate>) -> Range<Instant> {
            zone.instant(on: days.lowerBound)..<zone.instant(on: days.upperBound)
        }
        guard isByTimes else { return parts.map { TimeSpan(instants(of: $0), zone: zone) } }
        let shiftStarts = unit == .shift ? series.meter?.schedule?.shiftStarts ?? catalog.commonShiftStarts : []
        return TimeSpan.all(in: times ?? instants(of: period), by: unit, shiftStarts: shiftStarts, zone: zone)
    }

    func covers(_ series: Series) -> Bool {
        guard scope.covers(series.meter) else { return false }
        return (meterID == nil || series.meter?.id == meterID)
            && (typeID == nil || series.deviceType.id == typeID)
    }

    func covers(account name: String?) -> Bool { account == nil || name?.lowercased() == account?.lowercased() }
}

extension Catalog {
    /// Those that most meters have. They apply to a meter with none of its own, such as the hall's electricity.
    fileprivate var commonShiftStarts: [Int] {
        let all = register.meters.compactMap { $0.schedule?.shiftStarts }
        let counts = Dictionary(grouping: all) { $0 }.mapValues(\.count)
        return all.max { counts[$0, default: 0] < counts[$1, default: 0] } ?? Schedule.usualShiftStarts
    }
}
