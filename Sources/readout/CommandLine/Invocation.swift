import Platform
import ReadoutCore

/// A command with its arguments. They stay bytes until they are asked for as text, since paths need not be UTF-8.
struct Invocation: Sendable {
    private(set) var paths: [FilePath] = []
    private var values: [String: [FilePath]] = [:]

    init(_ command: Command, arguments: [FilePath]) throws {
        var rest = arguments[...]
        while let argument = rest.popFirst() {
            if argument == "--" {
                paths += rest
                break
            }
            let isOption = argument.text.hasPrefix("-") && argument.text.dropFirst().first.map { !$0.isNumber } == true
            if isOption {
                try take(argument == "-h" ? "--help" : argument, from: &rest, of: command)
            } else {
                paths.append(argument)
            }
        }
        guard !has(.help) else { return }
        if let missing = command.options.first(where: { $0.isRequired && !has($0) }) {
            throw UsageError("\(missing.spelling) is missing")
        }
        if let missing = command.requiredOperands.dropFirst(paths.count).first {
            throw UsageError("\(missing.replacing("...", with: "")) is missing")
        }
        if paths.count > command.maximumOperands {
            throw UsageError("\(operands[command.maximumOperands].quoted) is one argument too many")
        }
    }

    var operands: [String] { paths.map(\.text) }

    func has(_ option: Option) -> Bool { values[option.name] != nil }
    func paths(_ option: Option) -> [FilePath] { values[option.name] ?? [] }
    func path(_ option: Option) -> FilePath? { paths(option).first }
    func texts(_ option: Option) -> [String] { paths(option).map(\.text) }
    func text(_ option: Option) -> String? { path(option)?.text }
    func choice<Choice: RawRepresentable<String>>(_ option: Option) -> Choice? { text(option).flatMap(Choice.init) }

    /// What `parse` refuses is a mistake in the command line.
    func value<Value>(_ option: Option, _ parse: (String) throws -> Value) throws -> Value? {
        do {
            return try text(option).map(parse)
        } catch let refusal as Refusal {
            throw UsageError("--\(option.name): \(refusal.advisedText)")
        }
    }

    func integer(_ option: Option, in range: ClosedRange<Int>) throws -> Int? {
        try value(option) { text in
            guard let number = Int(text), range.contains(number) else {
                throw Refusal(cause: "not-a-whole-number", ["least": range.lowerBound, "most": range.upperBound])
            }
            return number
        }
    }

    func date(_ option: Option) throws -> CivilDate? { try value(option) { try CivilDate(parsing: $0) } }

    private mutating func take(_ argument: FilePath, from rest: inout ArraySlice<FilePath>, of command: Command) throws
    {
        let parts = argument.bytes.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
            .map(FilePath.init(bytes:))
        guard let option = command.allOptions.first(where: { "--" + $0.name == parts[0].text }) else {
            throw UsageError(unknown: "option", parts[0].text, among: command.allOptions.map { "--" + $0.name })
        }
        guard option.value != nil || parts.count == 1 else { throw UsageError("--\(option.name) takes no value") }
        guard option.repeats || option.value == nil || !has(option) else {
            throw UsageError("--\(option.name) is given twice")
        }
        let isNextAnOption = rest.first?.text.hasPrefix("--") == true
        guard
            let value = option.value == nil ? "" : parts.count == 2 ? parts[1] : isNextAnOption ? nil : rest.popFirst(),
            value != "" || !["DIR", "FILE"].contains(option.value)
        else { throw UsageError("\(option.spelling) lacks its value") }
        guard option.choices.isEmpty || option.choices.contains(value.text) else {
            throw UsageError("--\(option.name) must be one of \(option.choices.joined(separator: ", "))")
        }
        values[option.name, default: []].append(value)
    }
}
