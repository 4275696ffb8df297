import Operations
import Platform
import ReadoutCore
import Web

/// The daemon's main loop, for as long as one set of settings lasts. It never waits for the database or a photo.
final class Session {
    private let home: Home
    private let context: Daemon.Context
    private let intake: Intake
    private let chores: ChoreGroup
    private let web: WebService?
    /// Tells when any process has written to the database.
    private let databaseWatch: Inotify
    private let watchdogInterval = Supervisor.watchdogInterval
    private var lastSignOfLife = Uptime.now
    private var isStopping = false
    private var successor: PhotoReader?

    init(reader: PhotoReader, context: Daemon.Context) throws {
        home = reader.home
        self.context = context
        let keptFiles = KeptFiles(intake: home.intake)
        intake = try Intake(reader: reader, keptFiles: keptFiles, context: context.intake)
        chores = ChoreGroup(
            Chore.all(reader: reader, keptFiles: keptFiles, context: context), troubles: context.troubles)
        databaseWatch = try Inotify()
        _ = try databaseWatch.watch(file: home.databaseFile)
        web = WebService.start(reader: reader, context: context)
    }

    private var timeLimit: Duration { .seconds(home.settings.intake.photoTimeoutSeconds) }

    /// Returns the reader with the new settings after a reload, and nil at the end.
    func run(progress: (Int, Int) -> Void) -> PhotoReader? {
        intake.advance(isStopping: false)
        if context.mode == .untilStopped {
            chores.start()
            Log.notice(
                "watching \(home.settings.folders.inbox) with \(counted(home.settings.intake.workers, "worker"))")
        }
        Supervisor.notify(.ready)
        while isStopping ? !intake.canStop : context.mode == .untilStopped || !intake.isEmpty() {
            progress(intake.doneCount, intake.openCount)
            waitForWork()
            intake.advance(isStopping: isStopping)
        }
        web?.stop()
        intake.finish()
        progress(intake.doneCount, 0)
        if context.mode == .once, !isStopping { chores.startOnce() } else { chores.stop() }
        while !chores.wait(timeout: .milliseconds(200)) { keepWatch() }
        while web?.wait(milliseconds: 200) == false { keepWatch() }
        return successor
    }

    private func waitForWork() {
        // Each second is often enough to notice a hang, and an idle daemon has none to notice.
        let pause = [
            intake.nextDeadline - context.clock.now, watchdogInterval,
            intake.oldestStart == nil && !context.suspects.isReading ? nil : .seconds(1),
        ]
        OpenFile.wait(
            for: intake.files + [context.signals.file, databaseWatch.file],
            timeout: pause.compactMap { $0 }.min() ?? .zero)
        if !databaseWatch.events().isEmpty { chores.databaseDidChange() }
        keepWatch()
    }

    private func keepWatch() {
        context.signals.requests().forEach(obey)
        if context.suspects.blameHung(limit: timeLimit) {
            Log.error("a photo has taken longer than \(timeLimit.components.seconds) s; restarting to try it alone")
            ThisProcess.restart()
        }
        let isStuck = intake.oldestStart.map { context.clock.now - $0 > timeLimit * 2 } ?? false
        guard let watchdogInterval, !isStuck, .now - lastSignOfLife >= watchdogInterval / 2 else { return }
        lastSignOfLife = .now
        Supervisor.notify(.alive)
    }

    private func obey(_ request: Signals.Request) {
        switch request {
        case .stop:
            Supervisor.notify(.stopping)
            Log.notice("stopping when the current work is done")
            (isStopping, successor) = (true, nil)
            chores.stop()
        case .reload where !isStopping || successor != nil:
            Supervisor.notify(.reloading)
            do {
                successor = try PhotoReader(home: home.reloaded())
                isStopping = true
                Log.notice("reloading the settings")
            } catch {
                Log.error("keeping the old settings: \(error); correct that and reload again")
                Supervisor.notify(.ready)
            }
        case .reload: break
        }
    }
}
