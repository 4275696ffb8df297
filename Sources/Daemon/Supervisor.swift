import CSystemd

/// What the daemon tells systemd. Without systemd, nothing happens.
enum Supervisor {
    enum Notice: String {
        case ready = "READY=1"
        case reloading = "RELOADING=1"
        case stopping = "STOPPING=1"
        case alive = "WATCHDOG=1"
    }

    static func notify(_ notice: Notice) { sd_notify(0, notice.rawValue) }

    /// How often to say that the daemon is alive. Nil if nobody asks.
    static var watchdogInterval: Duration? {
        var microseconds: UInt64 = 0
        return sd_watchdog_enabled(0, &microseconds) > 0 ? .microseconds(microseconds / 3) : nil
    }
}
