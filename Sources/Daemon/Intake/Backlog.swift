import Operations
import Platform

/// One version of one file, on its way in.
struct Job: Sendable {
    let file: Inbox.File
    /// Its bytes, if they were taken at once because its writer may soon replace it.
    var arrival: Arrival?
    /// It has not changed for so long that it is taken to be whole.
    var isSettled = false
}

/// Where each file of the inbox stands, and which is next. It does no I/O.
struct Backlog {
    private enum Stage {
        case waiting, queued
        /// It stays until it has settled, since a motion photo goes on growing after its picture is complete.
        case stored
        /// Left for the next run.
        case abandoned
    }

    private struct Entry {
        let file: Inbox.File
        var stage: Stage
        var isSettled = false
    }

    private static let heldBytesLimit = 64_000_000

    private let settleTime: Duration
    private let clock: any IntakeClock
    private var entries: [FilePath: Entry] = [:]
    private var queue = Queue<Inbox.File>()
    /// Jobs with their bytes, which go first.
    private var held: [Job] = []
    private var timers = Queue<(due: Uptime, file: Inbox.File)>()
    private var secondLooks = Queue<(due: Uptime, file: Inbox.File)>()
    /// Versions of one name go in turn, so that a longer one can be seen to continue a shorter one.
    private var busyPaths: Set<FilePath> = []
    /// Files that are still to be stored.
    private(set) var openCount = 0

    init(settleTime: Duration, clock: any IntakeClock) { (self.settleTime, self.clock) = (settleTime, clock) }

    var nextTimer: Uptime? { [timers.first, secondLooks.first].compactMap { $0?.due }.min() }
    var isBusy: Bool { !busyPaths.isEmpty }
    var isDone: Bool { openCount == 0 && held.isEmpty && !isBusy }
    var storedFiles: [Inbox.File] { entries.values.filter { $0.stage == .stored }.map(\.file) }
    /// The writer has replaced their files, so they exist nowhere else.
    var hasOrphans: Bool { held.contains { stage(of: $0.file) == nil } }

    /// Whether the file is new, or may have been finished by closing it.
    func wants(_ file: Inbox.File) -> Bool { stage(of: file) == nil || stage(of: file) == .waiting }

    func canHold(_ file: Inbox.File) -> Bool {
        held.count < 64 && held.reduce(file.status.size) { $0 + $1.file.status.size } <= Self.heldBytesLimit
    }

    mutating func add(_ job: Job) {
        if stage(of: job.file) == nil {
            set(Entry(file: job.file, stage: .queued), at: job.file.path)
            startTimer(for: job.file)
        }
        move(job.file, to: .queued)
        if job.arrival == nil { queue.append(job.file) } else { held.append(job) }
    }

    /// With `orphansOnly`, leaves whatever the next start will find in the inbox.
    mutating func next(orphansOnly: Bool) -> Job? {
        let index = held.firstIndex { !busyPaths.contains($0.file.path) && (!orphansOnly || stage(of: $0.file) == nil) }
        guard let job = index.map({ held.remove(at: $0) }) ?? (orphansOnly ? nil : nextQueued()) else { return nil }
        busyPaths.insert(job.file.path)
        return job
    }

    /// Returns whether the file may leave the inbox now.
    mutating func didStore(_ job: Job) -> Bool {
        busyPaths.remove(job.file.path)
        move(job.file, to: .stored)
        return stage(of: job.file) != nil && entries[job.file.path]?.isSettled == true
    }

    /// It is tried again when it has settled, or after as long again.
    mutating func postpone(_ job: Job) {
        busyPaths.remove(job.file.path)
        guard stage(of: job.file) != nil else {
            if job.arrival != nil { held.append(job) }
            return
        }
        move(job.file, to: .waiting)
        if entries[job.file.path]?.isSettled == true { startTimer(for: job.file) }
    }

    mutating func abandon(_ job: Job) {
        busyPaths.remove(job.file.path)
        move(job.file, to: .abandoned)
    }

    mutating func drop(_ job: Job) {
        busyPaths.remove(job.file.path)
        forget(job.file)
    }

    mutating func forget(_ file: Inbox.File) { if stage(of: file) != nil { set(nil, at: file.path) } }

    mutating func startTimer(for file: Inbox.File) { timers.append((clock.now + settleTime, file)) }

    /// The event that a file was closed can come a moment before the file counts as closed.
    mutating func lookAgainSoon(at file: Inbox.File) { secondLooks.append((clock.now + .milliseconds(250), file)) }

    /// Queues the waiting files whose time has come, and returns the stored ones that may leave the inbox.
    mutating func settle() -> [Inbox.File] {
        while let (due, file) = secondLooks.first, due <= clock.now {
            _ = secondLooks.popFirst()
            if stage(of: file) == .waiting { add(Job(file: file)) }
        }
        var leaving: [Inbox.File] = []
        while let (due, file) = timers.first, due <= clock.now {
            _ = timers.popFirst()
            guard let stage = stage(of: file) else { continue }
            entries[file.path]?.isSettled = true
            if stage == .waiting { add(Job(file: file)) }
            if stage == .stored { leaving.append(file) }
        }
        return leaving
    }

    private mutating func nextQueued() -> Job? {
        for _ in 0..<queue.count {
            guard let file = queue.popFirst(), stage(of: file) == .queued else { continue }
            if !busyPaths.contains(file.path) {
                return Job(file: file, isSettled: entries[file.path]?.isSettled == true)
            }
            queue.append(file)
        }
        return nil
    }

    /// Nil for a version that is not, or no longer, the one at its path.
    private func stage(of file: Inbox.File) -> Stage? {
        entries[file.path].flatMap { $0.file.status.stamp == file.status.stamp ? $0.stage : nil }
    }

    private mutating func move(_ file: Inbox.File, to stage: Stage) {
        guard self.stage(of: file) != nil, var entry = entries[file.path] else { return }
        entry.stage = stage
        set(entry, at: file.path)
    }

    private mutating func set(_ entry: Entry?, at path: FilePath) {
        func weight(_ entry: Entry?) -> Int { entry?.stage == .waiting || entry?.stage == .queued ? 1 : 0 }
        openCount += weight(entry) - weight(entries[path])
        entries[path] = entry
    }
}
