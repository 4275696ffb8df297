import Glibc
import Operations
import Platform
import ReadoutCore

/// Finds the files in the inbox. An event is only a prompt to look, and a periodic scan finds what none announces.
struct InboxWatcher {
    struct Seen {
        var files: [Inbox.File] = []
        /// The whole inbox was looked through, without errors.
        var isComplete = false
        /// The files were announced by events, so they have only just arrived.
        var areFresh = false
    }

    private static let activity = "watching the inbox"

    let inotify: Inotify
    private(set) var nextScan: Uptime
    private let inbox: Inbox
    private let interval: Duration
    private let troubles: Troubles
    private let clock: any IntakeClock
    /// Relative to the inbox, by watch.
    private var folders: [Int32: FilePath] = [:]

    init(inbox: Inbox, interval: Duration, troubles: Troubles, clock: any IntakeClock) throws {
        (self.inbox, self.interval, self.troubles, self.clock) = (inbox, interval, troubles, clock)
        nextScan = clock.now
        inotify = try Inotify()
    }

    /// Never waits.
    mutating func look() -> Seen {
        var paths: [FilePath] = []
        for event in inotify.events() {
            switch event {
            case .overflow: nextScan = clock.now
            case .lost(let watch): if folders[watch] == "" { nextScan = clock.now }
            case .changed(let watch, let name):
                if let folder = folders[watch], !Inbox.ignores(name) {
                    paths.append(name == "" ? folder : folder / name)
                }
            }
        }
        if nextScan <= clock.now { return scanAll() }
        return Seen(files: paths.distinct.flatMap { scan($0).files }, areFresh: true)
    }

    mutating func scanAll() -> Seen {
        guard inbox.folder.exists else {
            // Not made again here: it may be a mount point, or someone is about to put another in its place.
            troubles.report(Refusal(cause: "inbox-is-missing", ["folder": inbox.folder]), while: Self.activity)
            nextScan = clock.now + .seconds(1)
            return Seen()
        }
        let before = folders
        folders = [:]
        let found = scan("")
        for watch in before.keys where folders[watch] == nil { inotify.forget(watch) }
        if found.errors.isEmpty { troubles.clear(Self.activity) }
        nextScan = clock.now + interval
        return Seen(files: found.files, isComplete: found.errors.isEmpty)
    }

    /// Each folder is watched before it is listed, so that no file slips through between the two.
    mutating func scan(_ path: FilePath) -> Inbox.Scan {
        var isOutOfWatches = false
        var found = inbox.scan(path) { folder in
            do {
                folders[try inotify.watch(folder: inbox.folder / folder)] = folder
            } catch {
                // Whatever else stops the watch stops the listing too.
                isOutOfWatches = isOutOfWatches || (error as? SystemError)?.code == ENOSPC
            }
        }
        if isOutOfWatches {
            found.errors.append(
                Refusal(cause: "too-few-watches"))
        }
        for error in found.errors { troubles.report(error, while: Self.activity) }
        return found
    }
}
