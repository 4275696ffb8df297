/// A billing period whose figures are frozen.
public struct ClosedPeriod: Sendable {
    public let id: Int
    public let dates: Range<CivilDate>
    public let scope: BillingScope
    public let isInterpolated: Bool
    public let closedBy: Author
    /// There were tariffs when it was closed.
    public var isPriced = false
    /// It was closed by a release that promised this, so a price that was typed over since is no correction.
    public var keepsPrices = false
    /// The `Account.key` of the one account that it was closed for, with a final statement. Those are kept apart from
    /// the periods of whole buildings.
    public var accountKey: String?

    public init(id: Int, dates: Range<CivilDate>, scope: BillingScope, isInterpolated: Bool, closedBy: Author) {
        self.id = id
        self.dates = dates
        self.scope = scope
        self.isInterpolated = isInterpolated
        self.closedBy = closedBy
    }
}

/// All closed periods, and the rules for how another one must lie beside them.
public struct ClosedPeriods: Sendable {
    /// A gap of fewer days than the shortest month is a mistyped date, unless the periods are as short.
    private static let shortestMeantGap = 28

    /// Oldest first.
    public let all: [ClosedPeriod]
    /// By the days on which they start and end, in the order of their closing.
    private var byBoundary: [CivilDate: [ClosedPeriod]] = [:]

    public init(_ periods: [ClosedPeriod] = []) {
        all = periods
        for period in periods.sorted(by: { $0.id < $1.id }) {
            byBoundary[period.dates.lowerBound, default: []].append(period)
            byBoundary[period.dates.upperBound, default: []].append(period)
        }
    }

    public func period(_ dates: Range<CivilDate>, in scope: BillingScope) -> ClosedPeriod? {
        byBoundary[dates.lowerBound]?.first { $0.dates == dates && $0.scope.overlaps(scope) }
    }

    /// The one that decided how this meter's boundary on this day is found. Its neighbour must find it the same way.
    public func fixing(_ day: CivilDate, of meter: Meter?) -> ClosedPeriod? {
        byBoundary[day]?.first { $0.scope.covers(meter) }
    }

    /// Those that lead up to this day without a break, oldest first.
    public func leading(upTo day: CivilDate, in scope: BillingScope) -> [ClosedPeriod] {
        var chain: [ClosedPeriod] = []
        var end = day
        while let period = byBoundary[end]?.first(where: { $0.dates.upperBound == end && $0.scope.overlaps(scope) }) {
            chain.append(period)
            end = period.dates.lowerBound
        }
        return chain.reversed()
    }

    public func overlapping(_ dates: Range<CivilDate>, in scope: BillingScope) -> [ClosedPeriod] {
        all.filter { $0.dates.overlaps(dates) && $0.scope.overlaps(scope) }
    }

    /// Refuses dates that would bill some days twice or never. A statement may look further ahead than a closing.
    /// `isIdle` says whether no meter was in service on some days.
    public func checkFit(
        of dates: Range<CivilDate>, in scope: BillingScope, isClosing: Bool,
        isIdle: (Range<CivilDate>) throws -> Bool
    ) throws {
        let own = all.filter { $0.scope.overlaps(scope) }.map(\.dates)
        if let closed = own.last(where: { $0.overlaps(dates) }) {
            guard closed != dates else { throw Refusal(cause: "already-closed", ["period": dates]) }
            throw Refusal(
                cause: "overlaps-closed",
                ["period": closed, "meant": Self.meant(by: dates, over: closed)])
        }
        let previousEnd = own.last { $0.upperBound <= dates.lowerBound }?.upperBound
        let nextStart = own.first { $0.lowerBound >= dates.upperBound }?.lowerBound
        var gaps: [Range<CivilDate>] = []
        if let previousEnd { gaps.append(previousEnd..<dates.lowerBound) }
        if let nextStart { gaps.append(dates.upperBound..<nextStart) }
        let standsAlone = !gaps.contains(where: \.isEmpty)
        for gap in gaps where !gap.isEmpty {
            let isSlip = gap.dayCount < min(Self.shortestMeantGap, dates.dayCount)
            // Periods that were reopened together are closed again from the first, which leaves a gap after each.
            let skipsPeriod = isClosing && standsAlone && gap.upperBound == dates.lowerBound
            guard isSlip || skipsPeriod, try !isIdle(gap) else { continue }
            let joined = min(gap.lowerBound, dates.lowerBound)..<max(gap.upperBound, dates.upperBound)
            throw Refusal(
                cause: "leaves-gap",
                ["period": gap, "meant": (isSlip ? Self.wholeMonths(joined) : gap)])
        }
    }

    /// The closed period itself if the dates lie mostly within it, and otherwise their longer part outside it.
    private static func meant(by dates: Range<CivilDate>, over closed: Range<CivilDate>) -> Range<CivilDate> {
        let daysBefore = closed.lowerBound.number - dates.lowerBound.number
        let daysAfter = dates.upperBound.number - closed.upperBound.number
        let daysOutside = max(daysBefore, daysAfter)
        guard daysOutside >= min(shortestMeantGap, dates.clamped(to: closed).dayCount) else { return closed }
        guard daysAfter >= daysBefore else { return dates.lowerBound..<closed.lowerBound }
        return wholeMonths(closed.upperBound..<dates.upperBound)
    }

    /// Whoever ends a period on a month's last day has taken that for the period's last.
    private static func wholeMonths(_ dates: Range<CivilDate>) -> Range<CivilDate> {
        let dayAfter = dates.upperBound.adding(days: 1)
        return dates.lowerBound.day == 1 && dayAfter.day == 1 ? dates.lowerBound..<dayAfter : dates
    }
}
