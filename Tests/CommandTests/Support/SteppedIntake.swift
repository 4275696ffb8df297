import Operations
import Platform
import ReadoutCore
import Synchronization

@testable import Daemon

/// A clock that moves only when it is told to.
final class SteppedClock: IntakeClock {
    private let time = Mutex(Uptime.now)

    var now: Uptime { time.withLock { $0 } }

    func step(_ duration: Duration) { time.withLock { $0 += duration } }
}

/// The daemon's intake on a site's home, run by the test itself, by a clock that the test steps.
final class SteppedIntake {
    let troubles: Troubles
    private let clock = SteppedClock()
    private let intake: Intake

    init(_ site: Site) throws {
        let home = try Home(at: site.home)
        troubles = Troubles(lock: try DaemonLock(home: site.home))
        let suspects = try Suspects(home: site.home, clock: clock)
        intake = try Intake(
            reader: PhotoReader(home: home), keptFiles: KeptFiles(intake: home.intake),
            context: Intake.Context(mode: .untilStopped, troubles: troubles, suspects: suspects, clock: clock))
    }

    /// Lets the time pass, and returns when all that is due by then has been done.
    func pass(_ duration: Duration) throws {
        clock.step(duration)
        intake.advance(isStopping: false)
        try eventually("the workers are idle") {
            intake.advance(isStopping: false)
            return intake.oldestStart == nil
        }
    }

    /// A program that another test is just starting holds copies of this process's open files, so a file can seem to
    /// have a writer for one more round.
    func pass(_ duration: Duration, until what: String, _ condition: () throws -> Bool) throws {
        try eventually(what) {
            try pass(duration)
            return try condition()
        }
    }
}
