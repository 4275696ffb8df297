import FoundationEssentials
import Glibc
import Platform
import ReadoutCore

/// Standard output, which carries results only.
enum Output {
    private static let file = OpenFile(adopting: STDOUT_FILENO, label: "the output")

    static func write(_ text: String) throws {
        Log.showProgress(nil)
        do {
            try file.write(Data(text.utf8))
        } catch let error as SystemError where error.code == EPIPE {
            throw ReportedFailure()
        }
    }

    /// Users' text in it stays text.
    static func line(_ text: String, _ style: Style? = nil) throws {
        try write((style?.applied(to: text.printable) ?? text.printable) + "\n")
    }

    static func json(_ values: [some JSONConvertible]) throws { try write(values.map { $0.json.text + "\n" }.joined()) }

    /// Names and their values, leaving out those that have none.
    static func facts(_ facts: [(name: String, value: Table.Cell?)]) throws {
        var table = Table(headings: nil)
        try table.print(facts.compactMap { name, value in value.map { [Table.Cell(name, .dim), $0] } })
    }
}

enum Style: Int {
    case bold = 1
    case dim = 2
    case red = 31
    case green = 32
    case yellow = 33

    func applied(to text: String) -> String {
        Terminal.showsColour && !text.isEmpty ? "\u{1b}[\(rawValue)m\(text)\u{1b}[0m" : text
    }
}
