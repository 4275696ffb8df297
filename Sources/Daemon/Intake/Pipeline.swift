import Dispatch
import Operations
import Platform

/// Reads several files at once, and stores those that are ready in one commit, so that no reader waits for the disk.
final class Pipeline {
    enum Result: Sendable {
        case stored(Job)
        case setAside(Job)
        case unfinished(Job)
        case changed(Job)
        case failed(Job)
    }

    private typealias Batch = [(job: Job, admission: Admission)]

    private enum Message: Sendable {
        case read(Job, Worker.Outcome?)
        case committed(Batch, succeeded: Bool)
    }

    private static let batchLimit = 32
    private static let batchBytesLimit = 64_000_000

    private let worker: Worker
    private let troubles: Troubles
    private let clock: any IntakeClock
    private let width: Int
    private let retriesCommits: Bool
    private let mailbox: Mailbox<Message>
    // Recognition blocks, so it must stay off Swift's cooperative threads.
    private let queue = DispatchQueue(label: "readout.workers", attributes: .concurrent)
    private let group = DispatchGroup()
    /// When each file that is being read was begun.
    private var reading: [FilePath: Uptime] = [:]
    private var ready: Batch = []
    private var committingSince: Uptime?
    private var failuresInARow = 0
    private(set) var pausedUntil: Uptime?

    init(worker: Worker, troubles: Troubles, clock: any IntakeClock, retriesCommits: Bool) throws {
        (self.worker, self.troubles, self.clock, self.retriesCommits) = (worker, troubles, clock, retriesCommits)
        width = worker.reader.home.settings.intake.workers
        mailbox = try Mailbox()
    }

    /// Readable when `results` has some.
    var file: OpenFile { mailbox.file }
    var oldestStart: Uptime? { (reading.values + [committingSince].compactMap { $0 }).min() }
    var isFailing: Bool { failuresInARow > 0 }

    var hasRoom: Bool {
        pausedUntil == nil && reading.count < width && ready.count < Self.batchLimit
            && ready.reduce(0) { $0 + $1.job.file.status.size } < Self.batchBytesLimit
    }

    func start(_ job: Job) {
        reading[job.file.path] = clock.now
        queue.async(group: group) { [worker, troubles, mailbox] in
            do {
                let outcome = try worker.read(job)
                if case .read = outcome { troubles.clear("reading photos") }
                mailbox.post(.read(job, outcome))
            } catch {
                troubles.report(error, while: "reading photos")
                mailbox.post(.read(job, nil))
            }
        }
    }

    /// Never waits.
    func results() -> [Result] {
        if let pausedUntil, pausedUntil <= clock.now { self.pausedUntil = nil }
        let results = mailbox.collect().flatMap(receive)
        if committingSince == nil, pausedUntil == nil, !ready.isEmpty { commit() }
        return results
    }

    func waitForWorkers() { group.wait() }

    private func receive(_ message: Message) -> [Result] {
        switch message {
        case .read(let job, let outcome):
            reading[job.file.path] = nil
            switch outcome {
            case .read(let admission): ready.append((job, admission))
            case .setAside: return [.setAside(job)]
            case .unfinished: return [.unfinished(job)]
            case .changed: return [.changed(job)]
            case nil:
                slowDown()
                return [.failed(job)]
            }
        case .committed(let batch, let succeeded):
            committingSince = nil
            if succeeded {
                failuresInARow = 0
                return batch.map { .stored($0.job) }
            }
            slowDown()
            guard retriesCommits else { return batch.map { .failed($0.job) } }
            ready += batch
        }
        return []
    }

    private func slowDown() {
        failuresInARow += 1
        if retriesCommits, failuresInARow > 1 { pausedUntil = clock.now + .seconds(1) }
    }

    /// After a failure they go singly and in turn, so that one that cannot be stored holds up no other.
    private func commit() {
        let batch = Array(ready.prefix(isFailing ? 1 : ready.count))
        ready.removeFirst(batch.count)
        committingSince = clock.now
        queue.async(group: group) { [worker, troubles, mailbox] in
            mailbox.post(
                .committed(batch, succeeded: troubles.attempt("storing photos") { try worker.store(batch) } != nil))
        }
    }
}
