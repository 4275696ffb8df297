import Platform
import ReadoutCore

enum Program {
    static let version = "0.3.0"
    static let summary = "turn photos of meters and displays into checked readings"

    /// Returns the exit status.
    static func run(_ arguments: [FilePath]) -> Int32 {
        var topic = "readout"
        do {
            let words = arguments.map(\.text)
            if let command = Commands.all.first(where: { words.starts(with: $0.words) }) {
                topic += " " + command.name
                let invocation = try Invocation(command, arguments: Array(arguments.dropFirst(command.words.count)))
                try invocation.has(.help) ? Output.write(Help.page(of: command)) : command.run(invocation)
            } else if words == ["--version"] {
                try Output.line("readout " + version)
            } else if words.isEmpty || ["--help", "-h"].contains(words.last) {
                try Output.write(Help.page(about: words.dropLast()))
            } else {
                throw mistake(in: words)
            }
            return 0
        } catch let mistake as UsageError {
            Log.error("\(mistake)")
            Log.info("See `\(topic) --help`.")
            return 2
        } catch let refusal as Refusal {
            for reason in refusal.reasons { Log.error(reason.advisedText) }
            return 1
        } catch is ReportedFailure {
            return 1
        } catch {
            Log.error("\(error)")
            return 1
        }
    }

    /// Why the words name no command.
    static func mistake(in words: [String]) -> UsageError {
        if words[0].hasPrefix("-") {
            return UsageError("options come after the command, as in `readout status --home DIR`")
        }
        let group = Commands.group(words[0])
        if group.isEmpty {
            let known = Commands.all.map(\.name) + Commands.all.map { $0.words[0] }
            return UsageError(unknown: "command", words[0], among: known.distinct)
        }
        guard words.count > 1, !words[1].hasPrefix("-") else {
            return UsageError("`readout \(words[0])` needs one of \(group.map { $0.words[1] }.joined(separator: ", "))")
        }
        return UsageError(unknown: "command", words[0] + " " + words[1], among: group.map(\.name))
    }
}
