import Glibc
import Platform
import ReadoutCore
import Testing

@testable import readout

@Suite struct CommandLineTests {
    @Test func everyCommandHasHelpAndExamplesThatParse() throws {
        let site = try Site()
        let overview = try site.run("--help")
        for command in Commands.all {
            #expect(overview.contains("  \(command.name) "))
            #expect(Help.page(of: command).contains("Usage: readout \(command.name)"))
            #expect(command.allOptions.map(\.name).distinct.count == command.allOptions.count)
            try #require(!command.examples.isEmpty)
            for example in command.examples {
                let call = example.prefix { $0 != "|" && $0 != ">" }
                let words = try tool("sh", "-fc", "printf '%s\\0' \(call)").split(
                    separator: "\0", omittingEmptySubsequences: false
                ).dropLast().map(String.init)
                let meant = try #require(Commands.all.first { words.starts(with: $0.words) })
                _ = try Invocation(meant, arguments: words.dropFirst(meant.words.count).map { FilePath($0) })
            }
        }
        #expect(try site.run("meter add --help") == site.run("help meter add"))
        #expect(try site.run("meter --help").contains("meter retire"))
    }

    @Test(arguments: [
        ("recrods", "did you mean records?"), ("meter ad", "did you mean meter add?"),
        ("labels", "did you mean meter labels?"),
        ("records --flaged", "did you mean --flagged?"), ("meter", "needs one of add, edit"), ("show", "ID is missing"),
        ("show 1 2", "one argument too many"), ("accept one", "is not a record's number"),
        ("records --meter", "lacks its value"),
        ("records --meter --json", "lacks its value"), ("records --json=yes", "takes no value"),
        ("status --home=", "lacks its value"),
        ("period close --to 2026-01-01", "--from DATE is missing"),
        ("usage --from 2026-02-30 --to 2026-03-01", "--from: \"2026-02-30\" is not a date"),
        ("usage --from 2026-02-01 --to 2026-02-01", "--to must be later"),
        ("export --dialect excel", "one of rfc4180, spreadsheet"),
        ("--home x status", "options come after the command"), ("correct 1", "say what to correct"),
    ])
    func wrongUsageIsExplained(line: String, message: String) throws {
        #expect(try Site().refusal(line, status: 2).contains(message))
    }

    @Test(arguments: ["records", "template list", "meter list", "due", "period list", "export"])
    func anEmptyStateSaysWhatToDoNext(line: String) throws {
        let outcome = try Site().attempt(line)
        #expect(outcome.status == 0 && outcome.errors.contains("`readout "))
    }

    @Test func theHomeIsTheFirstOfOptionVariableAndDataFolder() throws {
        let site = try Site()
        #expect(try site.json("status --home elsewhere").texts("home") == [(site.folder / "elsewhere").text])
        #expect(try site.json("status").texts("home") == [site.home.text])
        #expect(
            try (site.folder / "elsewhere").entries().filter { !$0.text.hasPrefix("readout.db") } == [
                "archive", "exports", "failed", "inbox", "models",
            ])
    }

    @Test func theManPageHasEveryOptionAndNoWarning() throws {
        let site = try Site()
        let page = try site.file("readout.1", site.run("manual"))
        let outcome = try Process(
            ["man", "--warnings", "-l", page], environment: ["MANWIDTH": "400", "LC_ALL": "C.UTF-8"]
        ).finish()
        #expect(outcome.errors == "")
        for command in Commands.all {
            #expect(
                outcome.output.contains(command.synopsis)
                    && command.options.allSatisfy { outcome.output.contains($0.spelling) })
        }
    }

    @Test(arguments: [
        ("rec", "records"), ("meter rep", "replace"), ("meter add x --ser", "--serial"),
        ("export --dialect s", "spreadsheet"),
    ])
    func bashCompletes(typed: String, completion: String) throws {
        let site = try Site()
        let script =
            try site.run("completions bash") + """
                COMP_WORDS=(readout \(typed)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _readout readout "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"
                """
        #expect(try tool("bash", input: script) == completion + "\n")
    }

    @Test func zshCompletes() throws {
        let site = try Site()
        try site.file("_readout", site.run("completions zsh"))
        try site.file(
            ".zshrc",
            "fpath=(\(site.folder) $fpath); autoload compinit; compinit -u -D; unsetopt zle_bracketed_paste; PS1='ready '"
        )
        let terminal = try PseudoTerminal(["zsh", "-d"], environment: ["ZDOTDIR": site.folder.text])
        try terminal.expect("ready")
        for (typed, completion) in [
            ("readout met\trep\t", "replace"), ("x --clos\t", "closing"),
            ("1; readout export --dialect s\t", "preadsheet"),
        ] {
            try terminal.type(typed)
            try terminal.expect(completion)
        }
    }

    @Test func colourIsOnlyForATerminalThatWantsIt() throws {
        let site = try Site()
        #expect(try !site.run("status").contains("\u{1b}"))
        #expect(
            try PseudoTerminal([Site.binary, "status"], environment: site.environment).expect("Text models").contains(
                "\u{1b}["))
        site.environment["NO_COLOR"] = "1"
        #expect(
            try !PseudoTerminal([Site.binary, "status"], environment: site.environment).expect("Text models").contains(
                "\u{1b}"))
    }

    @Test func aClosedPipeIsQuietAndAFullDiskIsNot() throws {
        let closed = try Process(["bash", "-c", "exec 3> >(:); wait $!; \"$0\" manual >&3", Site.binary]).finish()
        #expect(closed.errors == "")
        let full = try Process(["sh", "-c", "\"$0\" manual >/dev/full", Site.binary]).finish()
        #expect(full.status == 1 && full.errors.contains("No space left"))
    }

    @Test func tablesAlignWideAndCombiningCharacters() throws {
        let site = try Site(templates: ["power"])
        for id in ["水表", "e\u{301}tage", "abcdef"] { try site.run("meter add \(id) --template power") }
        #expect(
            try site.run("meter list").lines == [
                "ID      TEMPLATE", "abcdef  power", "e\u{301}tage   power", "水表    power",
            ])
    }
}
