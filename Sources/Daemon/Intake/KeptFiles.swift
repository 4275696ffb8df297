import Operations
import Platform
import ReadoutCore
import Synchronization

/// The files that were taken in and stay in the inbox. Forgetting one costs no more than reading it again.
final class KeptFiles: Sendable {
    private let intake: IntakeOperations
    private let state: Mutex<(stamps: [FilePath: String], unsaved: Set<FilePath>)>

    init(intake: IntakeOperations) {
        self.intake = intake
        state = Mutex(((try? intake.keptFiles()) ?? [:], []))
    }

    func contains(_ file: Inbox.File) -> Bool { state.withLock { $0.stamps[file.path] } == file.status.stamp }

    func add(_ file: Inbox.File) {
        state.withLock { state in
            state.stamps[file.path] = file.status.stamp
            state.unsaved.insert(file.path)
        }
    }

    /// An empty inbox may be a share that is not mounted, so it makes nothing forgotten.
    func forget(except present: [Inbox.File]) {
        state.withLock { state in
            guard !present.isEmpty, !state.stamps.isEmpty else { return }
            for path in Set(state.stamps.keys).subtracting(present.map(\.path)) {
                state.stamps[path] = nil
                state.unsaved.insert(path)
            }
        }
    }

    func save() throws {
        let changes = state.withLock { state in state.unsaved.map { (path: $0, stamp: state.stamps[$0]) } }
        guard !changes.isEmpty else { return }
        try intake.noteKeptFiles(changes)
        state.withLock { state in
            for (path, stamp) in changes where state.stamps[path] == stamp { state.unsaved.remove(path) }
        }
    }
}
