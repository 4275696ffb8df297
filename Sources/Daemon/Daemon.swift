import Operations
import Platform
import ReadoutCore

/// `readout watch`: holds the home, and runs one session after another, each with the settings of its start.
public struct Daemon {
    /// How long the daemon runs.
    public enum Mode: Sendable {
        case untilStopped
        /// Empties the inbox, does each chore once, and returns.
        case once
    }

    /// What outlasts a reload.
    struct Context: Sendable {
        let mode: Mode
        let signals: Signals
        let troubles: Troubles
        let suspects: Suspects
        let clock: any IntakeClock

        var intake: Intake.Context { Intake.Context(mode: mode, troubles: troubles, suspects: suspects, clock: clock) }
    }

    private let root: FilePath
    private let context: Context

    public init(home root: FilePath, mode: Mode) throws {
        let signals = try Signals(stopSeconds: Settings().intake.stopSeconds)
        try HomeFolder.enter(root)
        self.root = root
        let clock = SuspendingClock()
        context = Context(
            mode: mode, signals: signals, troubles: Troubles(lock: try DaemonLock(home: root)),
            suspects: try Suspects(home: root, clock: clock), clock: clock)
        context.suspects.noteCrashes()
    }

    /// False if something is left undone. `progress` hears how many files are done and how many are to do.
    public func run(progress: (_ done: Int, _ left: Int) -> Void = { _, _ in }) throws -> Bool {
        guard let home = try openHome() else { return true }
        ThisProcess.shareMemory(amongWorkers: home.settings.intake.workers)
        for folder in [home.settings.folders.archive, home.settings.folders.failed, home.settings.folders.exports] {
            PendingFile.sweep(folder)
        }
        var next: PhotoReader? = try PhotoReader(home: home)
        while let reader = next {
            context.troubles.forgetAll()
            context.signals.allow(stopSeconds: reader.home.settings.intake.stopSeconds)
            next = try Session(reader: reader, context: context).run(progress: progress)
        }
        return context.mode == .untilStopped || !context.troubles.hasAny
    }

    /// Waits for a database that is locked or on a full disk. Nil if the daemon is stopped meanwhile.
    private func openHome() throws -> Home? {
        guard context.mode == .untilStopped else { return try Home(at: root) }
        while !context.signals.requests().contains(.stop) {
            do {
                let home = try Home(at: root, patience: .seconds(3))
                _ = try home.catalog()
                context.troubles.clear("starting")
                return home
            } catch let error as DatabaseError where error.mayPass {
                context.troubles.report(error, while: "starting")
                OpenFile.wait(for: [context.signals.file], timeout: .seconds(1))
            }
        }
        return nil
    }
}
