extension Command {
    static let help = Command(
        name: "help", operands: "[COMMAND...]", summary: "Explain a command", examples: ["help meter add"]
    ) {
        try Output.write(Help.page(about: $0.operands))
    }

    static let manual = Command(name: "manual", summary: "Print the man page", examples: ["manual | man -l -"]) { _ in
        try Output.write(ManPage.text)
    }

    static let completions = Command(
        name: "completions", operands: "SHELL", summary: "Print the completion script for bash or zsh",
        examples: ["completions bash > ~/.local/share/bash-completion/completions/readout"]
    ) { invocation in
        guard let shell = Completions(rawValue: invocation.operands[0]) else {
            throw UsageError("SHELL must be bash or zsh")
        }
        try Output.write(shell.script)
    }
}
