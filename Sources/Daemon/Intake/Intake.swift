import Operations
import Platform

/// Takes each file of the inbox through the pipeline, and out of the inbox once it is safe elsewhere.
final class Intake {
    /// What the intake shares with the rest of the daemon.
    struct Context {
        let mode: Daemon.Mode
        let troubles: Troubles
        let suspects: Suspects
        let clock: any IntakeClock
    }

    private let inbox: Inbox
    private let context: Context
    private let keepsFiles: Bool
    private let pipeline: Pipeline
    private let keptFiles: KeptFiles
    private var watcher: InboxWatcher
    private var backlog: Backlog
    /// Folders that were found not to let files go, and files that have been given another chance to.
    private var stubbornFolders: Set<FilePath> = []
    private var retriedFiles: Set<FilePath> = []
    private(set) var doneCount = 0

    init(reader: PhotoReader, keptFiles: KeptFiles, context: Context) throws {
        let settings = reader.home.settings
        (self.context, self.keptFiles) = (context, keptFiles)
        inbox = Inbox(folder: settings.folders.inbox)
        keepsFiles = settings.intake.keepsFiles
        watcher = try InboxWatcher(
            inbox: inbox, interval: .seconds(settings.intake.rescanSeconds), troubles: context.troubles,
            clock: context.clock)
        backlog = Backlog(settleTime: .seconds(settings.intake.settleSeconds), clock: context.clock)
        pipeline = try Pipeline(
            worker: Worker(reader: reader, inbox: inbox, suspects: context.suspects), troubles: context.troubles,
            clock: context.clock, retriesCommits: context.mode == .untilStopped)
    }

    /// `advance` has something to do when one of these is readable, or at `nextDeadline`.
    var files: [OpenFile] { [watcher.inotify.file, pipeline.file] }
    var nextDeadline: Uptime {
        [backlog.nextTimer, pipeline.pausedUntil].compactMap { $0 }.reduce(watcher.nextScan, min)
    }
    var openCount: Int { backlog.openCount }
    /// When the longest-running piece of work began.
    var oldestStart: Uptime? { pipeline.oldestStart }

    /// Whether nothing is left that stopping would lose or waste. Work that keeps failing is left to the next start.
    var canStop: Bool {
        (!backlog.isBusy && !backlog.hasOrphans) || (pipeline.isFailing && pipeline.oldestStart == nil)
    }

    /// Does what can be done without waiting.
    func advance(isStopping: Bool) {
        let seen = watcher.look()
        if !isStopping { notice(seen) }
        pipeline.results().forEach(handle)
        backlog.settle().forEach(release)
        while pipeline.hasRoom, let job = backlog.next(orphansOnly: isStopping) { pipeline.start(job) }
    }

    /// Looks once more before it says so.
    func isEmpty() -> Bool {
        guard backlog.isDone else { return false }
        notice(watcher.scanAll())
        advance(isStopping: false)
        return backlog.isDone
    }

    func finish() {
        pipeline.waitForWorkers()
        backlog.storedFiles.forEach(release)
    }

    private func notice(_ seen: InboxWatcher.Seen) {
        for file in seen.files where backlog.wants(file) && (!keptFiles.contains(file) || mayNowLeave(file)) {
            // A camera may write to the same name again before a worker is free.
            let arrival = seen.areFresh && backlog.canHold(file) ? try? inbox.readIfComplete(file) : nil
            backlog.add(Job(file: file, arrival: arrival))
        }
        if seen.areFresh { for file in seen.files { backlog.lookAgainSoon(at: file) } }
        if seen.isComplete { keptFiles.forget(except: seen.files) }
    }

    /// It then goes the whole way again, since only that proves that its bytes are safe elsewhere.
    private func mayNowLeave(_ file: Inbox.File) -> Bool {
        !keepsFiles && (inbox.folder / file.path).parent.isWritableFolder && retriedFiles.insert(file.path).inserted
    }

    private func handle(_ result: Pipeline.Result) {
        switch result {
        case .stored(let job), .setAside(let job):
            doneCount += 1
            if backlog.didStore(job) || keepsFiles { release(job.file) }
        case .changed(let job):
            backlog.drop(job)
            notice(InboxWatcher.Seen(files: watcher.scan(job.file.path).files))
        case .unfinished(let job) where context.mode == .once && job.isSettled:
            Log.warning("\(job.file.path): left in the inbox, since a program is still writing it; try again later")
            backlog.abandon(job)
        case .failed(let job) where context.mode == .once:
            backlog.abandon(job)
        case .unfinished(let job), .failed(let job):
            backlog.postpone(job)
        }
    }

    private func release(_ file: Inbox.File) {
        if keepsFiles { return keep(file) }
        guard !inbox.isOpenForWriting(file) else { return backlog.startTimer(for: file) }
        do {
            try inbox.remove(file)
            backlog.forget(file)
            // Where no events come, this is how a file that has grown is seen in good time.
            notice(InboxWatcher.Seen(files: watcher.scan(file.path).files))
        } catch {
            if stubbornFolders.insert(file.path.parent).inserted {
                let cause = (error as? SystemError)?.cause ?? "\(error)"
                Log.warning(
                    "files in \((inbox.folder / file.path).parent) are taken in but cannot be removed (\(cause)); make the folder writable for readout, or set keep_files"
                )
            }
            keep(file)
        }
    }

    private func keep(_ file: Inbox.File) {
        keptFiles.add(file)
        backlog.forget(file)
    }
}
