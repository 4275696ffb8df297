import Glibc
import Imaging
import Platform
import ReadoutCore

/// One full screen of text and pictures. The pictures share the rows that the text leaves.
struct Screen {
    struct Size {
        var columns: Int
        var rows: Int
        /// In pixels.
        let cell: (width: Int, height: Int)

        static var current: Size {
            var size = winsize()
            _ = ioctl(STDOUT_FILENO, UInt(TIOCGWINSZ), &size)
            let (columns, rows) = (size.ws_col == 0 ? 80 : Int(size.ws_col), size.ws_row == 0 ? 24 : Int(size.ws_row))
            let cell = (Int(size.ws_xpixel) / columns, Int(size.ws_ypixel) / rows)
            return Size(columns: max(columns, 20), rows: rows, cell: min(cell.0, cell.1) > 0 ? cell : (8, 16))
        }
    }

    /// Text that stays on one line.
    struct StyledText {
        private(set) var shown = ""
        private(set) var width = 0

        init(_ text: String = "", _ style: Style? = nil) {
            shown = style?.applied(to: text.printable) ?? text.printable
            width = Terminal.width(of: text.printable)
        }

        static func + (left: StyledText, right: StyledText) -> StyledText {
            var sum = left
            sum.shown += right.shown
            sum.width += right.width
            return sum
        }
    }

    private enum Part {
        case line(String)
        /// Makes a picture that fits this many pixels.
        case picture((_ width: Int, _ height: Int) throws -> Raster, widest: Int)
    }

    private static let labelWidth = 10

    let size = Size.current
    private var parts: [Part] = []

    mutating func addGap() { parts.append(.line("")) }

    mutating func add(_ text: String, _ style: Style? = nil, label: String? = nil) {
        add(text.split(separator: " ").map { StyledText(String($0), style) }, label: label, gap: 1)
    }

    /// Breaks lines between phrases, and indents them under a label.
    mutating func add(_ phrases: [StyledText], label: String? = nil, gap: Int = 3) {
        func spaces(_ count: Int) -> StyledText { StyledText(String(repeating: " ", count: max(0, count))) }
        let heading = StyledText(label ?? "", .dim)
        let indent = label == nil ? 0 : max(Self.labelWidth, heading.width + 2)
        var line = heading + spaces(indent - heading.width)
        for (index, phrase) in phrases.enumerated() {
            if index > 0, line.width + gap + phrase.width >= size.columns {
                parts.append(.line(line.shown))
                line = spaces(indent) + phrase
            } else {
                line = line + spaces(index > 0 ? gap : 0) + phrase
            }
        }
        parts.append(.line(line.shown))
    }

    mutating func add(keys: [(key: String, does: String)]) {
        add(keys.map { StyledText($0.key, .bold) + StyledText(" " + $0.does, .dim) }, gap: 2)
    }

    mutating func addPicture(widest columns: Int = .max, _ make: @escaping (Int, Int) throws -> Raster) {
        parts.append(.picture(make, widest: columns))
    }

    /// Leaves the cursor on a free row below.
    func show(with painter: TerminalPainter) throws {
        let textRows = parts.count { if case .line = $0 { true } else { false } }
        let share = (size.rows - 1 - textRows) / max(1, parts.count - textRows)
        // Without wrapping, a phrase that is too long cannot push the rest down.
        var (text, row) = ("\u{1b}[?7l\u{1b}[2J", 1)
        for part in parts {
            text += "\u{1b}[\(row);1H"
            switch part {
            case .line(let line):
                text += line
                row += 1
            case .picture(let make, let widest):
                guard share > 0, painter.method != .none else { continue }
                let space = Size(columns: min(size.columns - 1, widest), rows: share, cell: size.cell)
                do {
                    let picture = try make(space.columns * space.cell.width, space.rows * space.cell.height)
                    let painted = painter.paint(picture, within: space)
                    text += painted.text
                    row += painted.rows
                } catch {
                    text += StyledText("No picture: \(error)", .dim).shown
                    row += 1
                }
            }
        }
        try Output.write(text + "\u{1b}[\(row);1H\u{1b}[?7h")
    }
}
