import Operations
import Platform
import ReadoutCore

extension Command {
    static let status = Command(
        name: "status", summary: "Tell whether the daemon runs, and what waits for you", options: [.json],
        examples: ["status", "status --json"]
    ) { invocation in
        let home = try invocation.home()
        let status = try home.upkeep.status()
        guard !invocation.has(.json) else { return try Output.json([status]) }
        let folders = home.settings.folders
        let running = "running" + (status.pid.map { " (process \($0))" } ?? "")
        let templates = try home.catalog().activeTemplates.count
        try Output.facts(
            [
                (
                    "Daemon",
                    status.isRunning ? .init(running, .green) : .init("not running; `readout watch` starts it", .red)
                )
            ]
                + status.troubles.map { ("Trouble", .init($0, .red)) } + [
                    ("Home", .init(home.root.text)),
                    ("Templates", templates == 0 ? "none" : "\(templates)"),
                    ("Backlog", "\(counted(status.backlog, "file")) in \(folders.inbox.text)"),
                    ("Records", "\(status.records)"),
                    (
                        "Flagged",
                        status.flagged == 0 ? "0" : .init("\(status.flagged); run `readout review`", .yellow)
                    ),
                    (
                        "Failed",
                        status.failed == 0
                            ? "0" : .init("\(status.failed), with reasons, in \(folders.failed.text)", .yellow)
                    ),
                    ("Last export", status.lastExport.map { "\($0.local), to \(folders.exports.text)" } ?? "never"),
                    ("Text models", .init(status.textModels?.text ?? "none; `readout models fetch` gets them")),
                ])
    }
}
