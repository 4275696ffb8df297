extension CaptureTime {
    /// The same moment as the clocks of `zone` showed it. A bare date is that day everywhere.
    public func shown(in zone: Zone) -> CaptureTime {
        guard !isBareDate else { return self }
        var time = self
        time.timestamp = zone.timestamp(instant)
        return time
    }
}

extension Zone {
    /// Midnight, or the first moment of a day on which the clocks skip it.
    public func start(of day: CivilDate) -> Timestamp { timestamp(instant(on: day)) }
}
