enum ManPage {
    static var text: String {
        """
        .TH READOUT 1 "" "readout \(Program.version)" "User Commands"
        .nh
        .ad l
        .SH NAME
        readout \\- \(Program.summary)
        .SH SYNOPSIS
        .B readout
        .I COMMAND
        .RI [ OPTIONS ]
        .SH DESCRIPTION
        Each photo dropped into the inbox becomes a record. A meter with drums or a digital display needs no set-up;
        a template describes any other device once. What readout doubts, it flags for review and keeps out of the exports.
        .PP
        Results go to standard output and messages to standard error. Every command takes:
        \(entries([Option.home, .help].map { ($0.spelling, $0.help) }))
        \(Commands.sections.map { ".SH \($0.title.uppercased())\n" + $0.commands.map(section).joined(separator: "\n") }.joined(separator: "\n"))
        .SH ENVIRONMENT
        \(entries(environment))
        .SH FILES
        \(entries(files))
        .SH EXIT STATUS
        0 done, 1 something failed, 2 wrong usage. A flag is not a failure.

        """
    }

    private static let environment = [
        ("READOUT_HOME", "The home, unless --home names one."), ("READOUT_MODELS", "Another folder of text models."),
        ("NO_COLOR", "Turns colour off."), ("VISUAL, EDITOR", "The editor of template edit."),
    ]

    private static let files = [
        ("/var/lib/readout", "The home if it exists; otherwise ~/.local/share/readout."),
        ("HOME/readout.toml", "The settings. The package links it to /etc/readout/readout.toml."),
        ("/usr/share/doc/readout", "The manual and the guides."),
    ]

    private static func section(_ command: Command) -> String {
        let paragraphs = (command.summary + ". " + command.details).split(separator: "\n").map(escaped)
        let examples = command.examples.map { escaped("readout " + $0) }
        let parts = [
            ".SS " + escaped(command.synopsis), paragraphs.joined(separator: "\n.PP\n"),
            entries(command.options.map { ($0.spelling, $0.help) }),
        ]
        return (parts.filter { !$0.isEmpty } + [".IP", ".EX"] + examples + [".EE"]).joined(separator: "\n")
    }

    private static func entries(_ entries: [(term: String, text: String)]) -> String {
        entries.map { ".TP\n\\fB\(escaped($0))\\fR\n\(escaped($1))" }.joined(separator: "\n")
    }

    private static func escaped(_ text: some StringProtocol) -> String {
        let replacements: [Character: String] = [
            "\\": "\\e", "-": "\\-", "'": "\\(aq", "`": "\\(ga", "\"": "\\(dq", "~": "\\(ti",
        ]
        return "\\&" + text.map { replacements[$0] ?? String($0) }.joined()
    }
}
