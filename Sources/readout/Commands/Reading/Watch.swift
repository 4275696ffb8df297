import Daemon

extension Command {
    static let watch = Command(
        name: "watch", summary: "Read each photo that arrives in the inbox",
        details: """
            Each photo becomes a record, and its original goes to the archive. A file that cannot be read goes to the \
            failed folder, with a note that says why. This command also writes the exports, announces reminders and \
            runs hooks.
            After Ctrl-C or SIGTERM it finishes what it is doing, for 20 seconds at most. After SIGHUP it reads the \
            settings again.
            """,
        options: [.once], examples: ["watch", "watch --once --home ~/meters"]
    ) { invocation in
        let isOnce = invocation.has(.once)
        let progress = Progress("reading")
        let daemon = try Daemon(home: invocation.homeFolder(), mode: isOnce ? .once : .untilStopped)
        guard try daemon.run(progress: { if isOnce { progress.show(done: $0, of: $0 + $1) } }) else {
            throw ReportedFailure()
        }
    }
}

extension Option {
    fileprivate static let once = Option("once", nil, "Empty the inbox, export, and exit")
}
