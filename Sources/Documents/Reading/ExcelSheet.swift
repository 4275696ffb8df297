import ReadoutCore

/// Turns the XML of one sheet of an .xlsx file into cells.
struct ExcelSheet {
    struct Shared {
        /// 30 December 1899, and 1 January 1904.
        static let (usualDayZero, macintoshDayZero) = (CivilDate(number: -25569), CivilDate(number: -24107))

        var texts: [String] = []
        /// By the index of a cell's style.
        var formats: [ShownNumber] = []
        var dayZero = usualDayZero
    }

    private let shared: Shared
    private var (row, column) = (0, -1)
    private var attributes: [String: String] = [:]
    private var text = ExcelText()
    private var hasFormula = false

    init(shared: Shared) { self.shared = shared }

    mutating func take(_ event: XMLPart.Event, into cells: inout CellCollector) throws {
        text.take(event)
        switch event {
        case .start("row", let facts):
            // Rows and cells need not say where they are.
            (row, column) = (facts["r"].flatMap { Int32($0) }.map(Int.init) ?? row + 1, -1)
        case .start("c", let facts):
            column = facts["r"].flatMap { Self.place($0[...]) }?.column ?? column + 1
            (attributes, text, hasFormula) = (facts, ExcelText(), false)
        case .start("f", _): hasFormula = true
        case .end("c"): try cells.add(cell(), row: row)
        case .start("mergeCell", let facts):
            let corners = (facts["ref"] ?? "").split(separator: ":").compactMap(Self.place)
            guard corners.count == 2 else { return }
            try cells.merge(column: corners[0].column, from: corners[0].row, to: corners[1].row)
        default: break
        }
    }

    private func cell() throws -> Grid.Cell {
        let (content, type) = (text.content, attributes["t"] ?? "n")
        if content.isEmpty {
            return hasFormula && type != "str" ? .withoutResult(column: column) : Grid.Cell(column: column, text: "")
        }
        switch type {
        case "s":
            guard let index = Int(content), shared.texts.indices.contains(index) else { throw ZipArchive.damage }
            return Grid.Cell(column: column, text: shared.texts[index])
        case "n":
            let style = attributes["s"].flatMap { Int($0) } ?? 0
            let format = shared.formats.indices.contains(style) ? shared.formats[style] : .plain
            return format.cell(content, column: column, dayZero: shared.dayZero)
        case "b": return Grid.Cell(column: column, text: content == "0" ? "false" : "true")
        case "d": return .date(content, column: column)
        case "e": return .withoutResult(column: column)
        default: return Grid.Cell(column: column, text: content)
        }
    }

    /// From a name such as B7. Columns count from 0, rows from 1.
    private static func place(_ name: Substring) -> (column: Int, row: Int)? {
        let letters = name.utf8.prefix { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains($0) }
        guard (1...3).contains(letters.count), let row = Int32(name[letters.endIndex...]) else { return nil }
        return (letters.reduce(0) { $0 * 26 + Int($1 - UInt8(ascii: "A")) + 1 } - 1, Int(row))
    }
}

/// The value of a cell, or a shared text, which may come in several runs.
struct ExcelText {
    private var runs = ""
    private var isInValue = false
    /// Within the hints for pronouncing Japanese, which are no part of the text.
    private var isInHint = false

    /// Excel writes what XML cannot hold like `_x000D_`.
    var content: String {
        guard runs.utf8.contains(UInt8(ascii: "_")) else { return runs }
        return runs.replacing(/_x([0-9A-Fa-f]{4})_/) { match in
            UInt32(match.1, radix: 16).flatMap(Unicode.Scalar.init).map(String.init) ?? String(match.0)
        }
    }

    mutating func take(_ event: XMLPart.Event) {
        switch event {
        case .start("t", _), .start("v", _): isInValue = true
        case .end("t"), .end("v"): isInValue = false
        case .start("rPh", _): isInHint = true
        case .end("rPh"): isInHint = false
        case .text(let text) where isInValue && !isInHint: runs += text
        default: break
        }
    }
}
