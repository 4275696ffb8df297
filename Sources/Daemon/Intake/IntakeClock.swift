/// Stands still while the machine sleeps, so that waking up is not taken for a hang.
typealias Uptime = SuspendingClock.Instant

/// Tells the time by which files settle, the inbox is scanned, failed work is tried again and a photo counts as hung.
protocol IntakeClock: Sendable {
    var now: Uptime { get }
}

extension SuspendingClock: IntakeClock {}
