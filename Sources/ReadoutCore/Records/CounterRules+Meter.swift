extension CounterRules {
    /// The rules for one counter of a meter, or of a template that has no meters.
    public init(for field: Field, meter: Meter?, type: DeviceType, zone: Zone, jumpFactor: Double = defaultJumpFactor) {
        self.init(
            resets: field.resets, maxPerDay: meter?.maxPerDay ?? field.maxPerDay,
            defaultPerDay: DefaultLimit.perDay(medium: meter?.medium ?? type.medium, unit: field.unit),
            tolerance: meter?.tolerance, jumpFactor: jumpFactor)
        isReversible = meter?.isReversible ?? false
        allocator = meter?.terms.yearlyReset.map { Allocator(reset: $0, zone: zone) }
        // No other fall is a reset.
        if allocator != nil { resets = .never }
    }
}
