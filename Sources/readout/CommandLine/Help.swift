import ReadoutCore

enum Help {
    private static let width = 80

    /// About a command, a group of commands, or with no words about them all.
    static func page(about words: some Collection<String>) throws -> String {
        guard let first = words.first else { return overview }
        if let command = Commands.all.first(where: { $0.words.elementsEqual(words) }) { return page(of: command) }
        guard words.count == 1, case let group = Commands.group(first), !group.isEmpty else {
            throw Program.mistake(in: Array(words))
        }
        return section("Commands", group.map { ($0.name, $0.summary) })
            + "\n`readout \(first) COMMAND --help` explains one.\n"
    }

    static func page(of command: Command) -> String {
        let text = (command.summary + ". " + command.details).split(separator: "\n").map {
            wrapped($0, indent: 0) + "\n"
        }
        return [
            Style.bold.applied(to: "Usage:") + " \(command.synopsis)\n", text.joined(separator: "\n"),
            section("Options", command.allOptions.map { ($0.spelling, $0.help) }),
            Style.bold.applied(to: "Examples:") + "\n" + command.examples.map { "  readout \($0)\n" }.joined(),
        ].joined(separator: "\n")
    }

    private static var overview: String {
        let column = Commands.all.map(\.name.count).max()
        let sections = Commands.sections.map {
            section($0.title, $0.commands.map { ($0.name, $0.summary) }, column: column)
        }
        return """
            readout: \(Program.summary)

            \(Style.bold.applied(to: "Usage:")) readout COMMAND [OPTIONS]

            \(sections.joined(separator: "\n"))
            To begin, try `readout read PHOTO`. Then import your meters, start `readout watch`,
            and drop photos into the inbox that it names.
            `readout COMMAND --help` explains a command, with examples.

            """
    }

    private static func section(_ title: String, _ entries: [(term: String, text: String)], column: Int? = nil)
        -> String
    {
        let indent = (column ?? entries.map(\.term.count).max() ?? 0) + 4
        let lines = entries.map {
            "  " + $0 + String(repeating: " ", count: indent - 2 - $0.count) + wrapped($1, indent: indent) + "\n"
        }
        return Style.bold.applied(to: title + ":") + "\n" + lines.joined()
    }

    private static func wrapped(_ text: some StringProtocol, indent: Int) -> String {
        var lines: [String] = []
        for word in text.split(separator: " ") {
            if let last = lines.last, indent + last.count + word.count < width {
                lines[lines.count - 1] += " " + word
            } else {
                lines.append(String(word))
            }
        }
        return lines.joined(separator: "\n" + String(repeating: " ", count: indent))
    }
}
