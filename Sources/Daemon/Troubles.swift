import Operations
import Platform
import Synchronization

/// What keeps the daemon from its work. Each is logged when it begins and when it ends, and shown by `status`.
final class Troubles: Sendable {
    private let lock: DaemonLock
    /// By activity, such as "exporting".
    private let current = Mutex<[String: (causes: Set<String>, message: String)]>([:])

    init(lock: DaemonLock) { self.lock = lock }

    var hasAny: Bool { current.withLock { !$0.isEmpty } }

    func report(_ error: any Error, while activity: String) {
        // One full disk is one trouble, however many paths it shows in.
        let cause = (error as? SystemError)?.cause ?? "\(error)"
        current.withLock { current in
            let known = current[activity]?.causes ?? []
            guard !known.contains(cause), known.count < 100 else { return }
            current[activity] = (known.union([cause]), "\(activity): \(error)")
            Log.error("\(activity): \(error)")
            lock.report(troubles: current.values.map(\.message).sorted())
        }
    }

    func clear(_ activity: String) {
        current.withLock { current in
            guard current.removeValue(forKey: activity) != nil else { return }
            Log.notice("\(activity) works again")
            lock.report(troubles: current.values.map(\.message).sorted())
        }
    }

    /// After a reload, some activities may be no more.
    func forgetAll() {
        current.withLock { current in
            current = [:]
            lock.report(troubles: [])
        }
    }

    /// Nil if `body` fails.
    @discardableResult
    func attempt<Result>(_ activity: String, _ body: () throws -> Result) -> Result? {
        do {
            let result = try body()
            clear(activity)
            return result
        } catch {
            report(error, while: activity)
            return nil
        }
    }
}
