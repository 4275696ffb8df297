/// The rows that people put among their data: captions such as "Ground floor", footnotes and totals.
extension Sheet {
    /// In lower case. A total's label begins or ends with one.
    private static let totalWords: Set<Substring> = [
        "total", "totals", "subtotal", "subtotals", "sum", "celkem", "součet", "mezisoučet", "suma", "summe", "gesamt",
        "gesamtsumme", "zwischensumme",
    ]
    /// A word in capitals that is shorter is rather an abbreviation, and so an id.
    private static let shortestCaptionInCapitals = 5

    /// What a name is made of. The names of one list are mostly made alike.
    private struct Shape: Hashable {
        let hasSpace: Bool
        let hasDigit: Bool
        let startsWithCapital: Bool

        init(_ text: String) {
            hasSpace = text.utf8.contains(UInt8(ascii: " "))
            hasDigit = text.contains(where: \.isNumber)
            startsWithCapital = text.first?.isUppercase == true
        }
    }

    /// Drops those rows, and returns their numbers and words. `subject` is the key of a column that every true row
    /// fills, and `needsMore` says that no true row fills it alone. `isData` keeps a row that only looks like a remark.
    public mutating func leaveOutRemarks(subject: String, needsMore: Bool, isData: (Row) -> Bool = { _ in false })
        -> [(row: Int, text: String)]
    {
        let subjectColumn = keyByColumn.first { $0.value == subject }?.key
        let shapes = needsMore ? [] : shapesOfFullRows(inColumn: subjectColumn)
        var remarks: [(row: Int, text: String)] = []
        var kept: [Int] = []
        for start in rowStarts {
            let cells = grid.row(at: start)
            let name = cells.first { $0.column == subjectColumn }
            let total = (name.map { [$0][...] } ?? cells).first(where: Self.isLabelOfTotal)
            let caption = cells.count == 1 && isCaption(cells[start], isName: name != nil, needsMore, among: shapes)
            guard let label = caption ? cells[start] : total, faults[start] == nil, !isData(row(from: cells)) else {
                kept.append(start)
                continue
            }
            if caption || name == nil || cells.allSatisfy({ $0 == label || Self.isFigure($0) }) {
                remarks.append((cells.number, label.text))
            } else {
                faults[start] = Phrase(cause: "looks-like-total", ["text": label.text])
                kept.append(start)
            }
        }
        rowStarts = kept
        return remarks
    }

    private func shapesOfFullRows(inColumn column: Int?) -> Set<Shape> {
        var shapes: Set<Shape> = []
        for start in rowStarts {
            let cells = grid.row(at: start)
            guard cells.count > 1, let name = cells.first(where: { $0.column == column }), !Self.isLabelOfTotal(name)
            else { continue }
            shapes.insert(Shape(name.shown ?? name.text))
        }
        return shapes
    }

    /// For the only cell of its row. A name may stand alone too, so it must differ from the other names.
    private func isCaption(_ cell: Grid.Cell, isName: Bool, _ needsMore: Bool, among shapes: Set<Shape>) -> Bool {
        if cell.isMergedAcross { return true }
        let text = cell.text
        // A rule between two parts of the list.
        if cell.kind == .text, !text.contains(where: { $0.isLetter || $0.isNumber }) { return true }
        guard cell.kind == .text, text.contains(where: \.isLetter) else { return false }
        guard isName else { return keyByColumn[cell.column] == nil || cell.column == keyByColumn.keys.min() }
        if needsMore || text.hasSuffix(":") { return true }
        let shape = Shape(text)
        let isLongEnough = text.contains(where: \.isLowercase) || text.count >= Self.shortestCaptionInCapitals
        let isWording = shape.hasSpace || (shape.startsWithCapital && !shape.hasDigit && isLongEnough)
        return isWording && !shapes.isEmpty && !shapes.contains(shape)
    }

    private static func isLabelOfTotal(_ cell: Grid.Cell) -> Bool {
        guard cell.kind == .text, cell.text.contains(where: \.isLowercase) || cell.text.first?.isLetter == true else {
            return false
        }
        let words = cell.text.lowercased().split { $0 == " " || $0 == ":" }
        return totalWords.contains(words.first ?? "") || totalWords.contains(words.last ?? "")
    }

    /// Such as 110, 3 meters or €12.50, or the formula that would give it.
    private static func isFigure(_ cell: Grid.Cell) -> Bool {
        guard cell.kind == .text else { return cell.kind != .date }
        let start = cell.text.first { !$0.isCurrencySymbol && !"-= ".contains($0) }
        return start?.isNumber != false && (try? WrittenTime(cell.text, order: .dayFirst)) == nil
    }
}
