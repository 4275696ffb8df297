import ReadoutCore

enum Completions: String, CaseIterable {
    case bash, zsh

    var script: String { self == .bash ? Self.bashScript : Self.zshScript }

    private static let firstWords = Commands.all.map { $0.words[0] }.distinct
    private static let groups = firstWords.filter { !Commands.group($0).isEmpty }

    private static var bashScript: String {
        let options = Commands.all.map { command in
            let choices = command.options.filter { !$0.choices.isEmpty }.map {
                "        [[ $3 != --\($0.name) ]] || words='\($0.choices.joined(separator: " "))'\n"
            }
            return """
                    '\(command.name) '*)
                        [[ $2 != -* ]] || words='\(command.allOptions.map { "--" + $0.name }.joined(separator: " "))'
                \(choices.joined())        ;;
                """
        }
        let subcommands = groups.map {
            "    '\($0) ') words='\(Commands.group($0).map { $0.words[1] }.joined(separator: " "))' ;;"
        }
        return """
            _readout() {
                local words=
                case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in
                ' ' | 'help ') words='\(firstWords.joined(separator: " "))' ;;
            \((subcommands + options).joined(separator: "\n"))
                esac
                mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
            }
            complete -o default -F _readout readout

            """
    }

    private static var zshScript: String {
        func menu(_ entries: [(String, String)]) -> String {
            "local -a list=(\(entries.map { quoted($0 + ":" + $1) }.joined(separator: " "))); _describe command list"
        }
        let top = firstWords.map { word in
            (
                word,
                Commands.all.first { $0.name == word }?.summary
                    ?? Commands.group(word).map { $0.words[1] }.joined(separator: ", ")
            )
        }
        let subcommands = groups.map { "'\($0) ') \(menu(Commands.group($0).map { ($0.words[1], $0.summary) })) ;;" }
        let options = Commands.all.map { command in
            let specifications =
                command.allOptions.map(zshSpecification) + (command.operands.isEmpty ? [] : ["*:argument:_files"])
            let count = command.words.count
            return
                "'\(command.name) '*) shift \(count) words; (( CURRENT -= \(count) )); _arguments \(specifications.map(quoted).joined(separator: " ")) ;;"
        }
        return """
            #compdef readout
            case "${words[2,CURRENT-1]} " in
            ' ' | 'help ') \(menu(top)) ;;
            \((subcommands + options).joined(separator: "\n"))
            esac

            """
    }

    private static func zshSpecification(_ option: Option) -> String {
        let help = option.help.map { "[]:".contains($0) ? "\\\($0)" : String($0) }.joined()
        let action =
            option.choices.isEmpty
            ? ["DIR": "_files -/", "FILE": "_files"][option.value] ?? " " : "(\(option.choices.joined(separator: " ")))"
        return "\(option.repeats ? "*" : "")--\(option.name)[\(help)]" + (option.value.map { ":\($0):\(action)" } ?? "")
    }

    private static func quoted(_ text: String) -> String { "'" + text.replacing("'", with: "'\\''") + "'" }
}
