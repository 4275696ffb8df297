import Dispatch
import Synchronization

/// Work that the daemon does again and again, beside the intake.
struct Chore: Sendable {
    /// For the log, such as "exporting".
    let activity: String
    let interval: Duration
    /// It also runs soon after any change to the database.
    var followsChanges = false
    /// Long work asks its argument whether to break off.
    let work: @Sendable (_ shouldStop: () -> Bool) throws -> Void
    var finish: @Sendable () throws -> Void = {}
}

/// Gives each chore a thread of its own, so that a slow hook or broker holds up nothing else.
final class ChoreGroup: Sendable {
    private let chores: [(chore: Chore, alarm: DispatchSemaphore, stopSign: DispatchSemaphore)]
    private let troubles: Troubles
    private let group = DispatchGroup()
    private let isStopped = Atomic(false)

    init(_ chores: [Chore], troubles: Troubles) {
        self.chores = chores.map { ($0, DispatchSemaphore(value: 0), DispatchSemaphore(value: 0)) }
        self.troubles = troubles
    }

    func start() {
        for (chore, alarm, stopSign) in chores {
            DispatchQueue(label: "readout.chore").async(group: group) { [self] in
                while !shouldStop() {
                    let start = Uptime.now
                    let succeeded = perform(chore)
                    // However often the database changes, a chore takes only a small share of the time.
                    let rest = min(max(.milliseconds(500), (.now - start) * 10), chore.interval, .seconds(30))
                    _ = stopSign.wait(timeout: .now() + rest / .seconds(1))
                    let pause = (succeeded ? chore.interval : min(chore.interval, .seconds(5))) - rest
                    _ = alarm.wait(timeout: .now() + pause / .seconds(1))
                    while alarm.wait(timeout: .now()) == .success {}
                }
                try? chore.finish()
            }
        }
    }

    /// Each chore once, in their order.
    func startOnce() {
        DispatchQueue(label: "readout.chores").async(group: group) { [self] in
            for (chore, _, _) in chores {
                if !shouldStop(), perform(chore) { troubles.attempt(chore.activity, chore.finish) }
            }
        }
    }

    func databaseDidChange() {
        for (chore, alarm, _) in chores where chore.followsChanges { alarm.signal() }
    }

    func stop() {
        isStopped.store(true, ordering: .sequentiallyConsistent)
        for (_, alarm, stopSign) in chores {
            stopSign.signal()
            alarm.signal()
        }
    }

    /// False while a chore is still at work.
    func wait(timeout: Duration) -> Bool { group.wait(timeout: .now() + timeout / .seconds(1)) == .success }

    private func shouldStop() -> Bool { isStopped.load(ordering: .sequentiallyConsistent) }

    private func perform(_ chore: Chore) -> Bool {
        troubles.attempt(chore.activity) { try chore.work(shouldStop) } != nil
    }
}
