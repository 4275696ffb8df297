import Operations
import Platform

extension Command {
    static let modelsFetch = Command(
        name: "models fetch", summary: "Download the optional text models",
        details:
            "They are PaddleOCR's PP-OCRv6 small (Apache-2.0), and read print better. Each file is checked against its hash.",
        options: [.from], examples: ["models fetch"]
    ) { invocation in
        let home = try invocation.home()
        let folder = home.settings.folders.models
        let hub = invocation.text(.from) ?? ThisProcess.variable("HF_ENDPOINT")?.text ?? TextModels.hub
        try TextModels.fetch(from: hub, into: folder, progress: Log.info)
        try Output.line("The text models are in \(folder.text).")
        if DaemonLock.holder(home: home.root) != nil {
            Log.info("The daemon uses them after `sudo systemctl reload readout`, or SIGHUP.")
        }
    }
}

extension Option {
    fileprivate static let from = Option("from", "URL", "A mirror of \(TextModels.hub); by default $HF_ENDPOINT")
}
