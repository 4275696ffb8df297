import Dispatch
import Glibc
import Imaging
import Operations
import Platform
import ReadoutCore
import Synchronization

/// Finds the photo that crashes or hangs the daemon. Those being read are noted in a file; after a death they are
/// suspects and are read one at a time, so that a further death has one cause.
final class Suspects: Sendable {
    /// Why a photo is given up on.
    struct Conviction: PhrasedError {
        let phrase: Phrase
    }

    private static let conviction = 60
    private static let strike = conviction / 3
    /// A kill or a power cut says little about the photo, though lack of memory looks the same.
    private static let unexplainedDeath = 1
    /// A crash writes this on the file's first line. That line is kept for it, since other threads go on for a moment.
    private static let crashNote = "crashed"

    private struct State {
        /// By SHA-256, as are the others.
        var points: [String: Int] = [:]
        var reading: [(sha256: String, since: Uptime)] = []
        /// Errors from the readers, with the number of successes at the last one.
        var failures: [String: (count: Int, successes: Int)] = [:]
        var successes = 0

        /// As the file has them.
        var lines: [String] { points.map { "suspect \($0) \($1)" } + reading.map { "reading \($0.sha256)" } }
    }

    private let file: OpenFile
    private let clock: any IntakeClock
    private let state: Mutex<State>
    private let gate = DispatchQueue(label: "readout.suspects", attributes: .concurrent)

    init(home root: FilePath, clock: any IntakeClock) throws {
        self.clock = clock
        file = try OpenFile(root / "daemon.attempts", flags: O_RDWR | O_CREAT)
        let lines = String(decoding: try file.read(upTo: 1_000_000), as: UTF8.self).split(separator: "\n").map {
            $0.split(separator: " ").map(String.init)
        }
        var found = State()
        for words in lines where words.count == 3 { found.points[words[1]] = Int(words[2]) }
        let interrupted = lines.filter { $0.count == 2 }.map { $0[1] }.distinct
        let blame = lines.contains([Self.crashNote]) ? Self.strike : Self.unexplainedDeath
        for sha256 in interrupted { found.points[sha256, default: 0] += interrupted.count == 1 ? blame : 0 }
        state = Mutex(found)
        try? file.replaceLines(with: [String(repeating: " ", count: Self.crashNote.utf8.count)] + found.lines)
    }

    /// From now on, a crash of this process is told from a kill at the next start.
    func noteCrashes() { file.noteCrashes(as: Self.crashNote) }

    var isReading: Bool { state.withLock { !$0.reading.isEmpty } }

    func examiner(_ reader: PhotoReader) -> Examiner {
        { [self] bytes, sha256 in
            let points = state.withLock { $0.points[sha256] }
            guard points ?? 0 < Self.conviction else {
                update { $0.points[sha256] = nil }
                throw Conviction(phrase: Phrase("photo.crashes"))
            }
            // Outside the attempt: a locked database or a hundred new templates are not this photo's doing.
            let examine = try reader.examiner()
            return try gate.sync(flags: points == nil ? [] : .barrier) { try attempt(sha256) { try examine(bytes) } }
        }
    }

    /// Blames the photos that have been read for longer than `limit`. If there are any, the process must end.
    func blameHung(limit: Duration) -> Bool {
        let hung = state.withLock { $0.reading.filter { clock.now - $0.since > limit } }
        guard !hung.isEmpty else { return false }
        update { state in
            for (sha256, _) in hung { state.points[sha256, default: 0] += state.reading.count == 1 ? Self.strike : 0 }
        }
        return true
    }

    private func attempt(_ sha256: String, _ examine: () throws -> Examination) throws -> Examination {
        ThisProcess.letThisThreadHandleAborts()
        update { $0.reading.append((sha256, clock.now)) }
        defer {
            update { state in
                if let index = state.reading.firstIndex(where: { $0.sha256 == sha256 }) {
                    state.reading.remove(at: index)
                }
                state.points[sha256] = nil
            }
        }
        do {
            let examination = try examine()
            state.withLock { $0.successes += 1 }
            return examination
        } catch let error where !(error is PhotoError) {
            throw isAloneInFailing(sha256) ? Conviction(phrase: Phrase(error)) : error
        }
    }

    /// Broken models fail every photo, and are no reason to set any aside.
    private func isAloneInFailing(_ sha256: String) -> Bool {
        state.withLock { state in
            let last = state.failures[sha256] ?? (0, -1)
            let count = last.count + (state.successes > last.successes ? 1 : 0)
            state.failures[sha256] = count < 3 ? (count, state.successes) : nil
            return count >= 3
        }
    }

    /// Not synced, since it need only outlast the process. On a full disk photos are read unguarded.
    private func update(_ change: (inout State) -> Void) {
        state.withLock { state in
            change(&state)
            try? file.replaceLines(with: state.lines, from: Self.crashNote.utf8.count + 1)
        }
    }
}
