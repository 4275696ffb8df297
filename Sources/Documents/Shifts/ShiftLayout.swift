import ReadoutCore

/// Lays a report of shifts out: for each machine a chart, and below it the figures of each shift.
public struct ShiftLayout {
    private typealias Row = PrintedDocument.Row
    private typealias Cell = PrintedDocument.Cell

    /// One column of figures.
    private struct Column {
        let heading: String
        let detail: String?
        /// One for each shift.
        let texts: [String]
        var total: String?
        var remark: String?
    }

    /// In points.
    private static let gapBetweenSections = 16.0
    /// The share of the page's width that names the shift.
    private static let shiftShare = 0.26
    /// More columns than these go on in a further table.
    private static let columnsPerTable = 5
    private static let noFigure = "–"
    private static let flagMark = " *"

    private let report: ShiftReport
    private let language: Language

    public init(_ report: ShiftReport, language: Language) {
        self.report = report
        self.language = language
    }

    public var document: PrintedDocument {
        let days = [report.period.lowerBound, report.period.lastDay].distinct.map { date in
            language == .czech ? "\(date.day). \(date.month). \(date.year)" : date.description
        }
        let period = days.joined(separator: " – ")
        let title = say("view.shifts")
        var document = PrintedDocument(title: "\(title) · \(period)")
        document.rows = [Row([Cell(1, .text(title, .title), .text(period))])]
        for machine in report.machines { document.rows += rows(of: machine) }
        return document
    }

    private func rows(of machine: ShiftReport.Machine) -> [Row] {
        let name = [machine.name, machine.location].compactMap { $0 }.joined(separator: " · ")
        var heading = Row([Cell(1, .text(name, .heading))])
        heading.spaceAbove = Self.gapBetweenSections
        heading.staysWithNext = true
        var rows = [heading]
        if let charted = machine.charted {
            let caption = Self.name(charted.name, in: charted.unit) + (machine.counters.isEmpty ? ", " + mean : "")
            rows.append(Row([Cell(1, .text(caption, .strong), .chart(chart(of: charted.figures, in: machine.shifts)))]))
        }
        var tables: [[Column]] = []
        for group in columns(of: machine) {
            let fits = tables.last.map { $0.count + group.count <= Self.columnsPerTable } ?? false
            tables.append(fits ? tables.removeLast() + group : group)
        }
        for columns in tables { rows += table(of: columns, for: machine) }
        var remarks: [String] = []
        if machine.counters.contains(where: { $0.missingCount > 0 }) {
            let text = say("shifts.no-figure")
            remarks.append("\(Self.noFigure) \(text)")
        }
        if machine.shifts.indices.contains(where: { machine.flaggedCount(inShift: $0) > 0 }) {
            remarks.append(say("shifts.flagged"))
        }
        return rows + [Row([Cell(1, .text(remarks.joined(separator: "\n").nonBlank, .small))])]
    }

    private func chart(of figures: [ExactDecimal?], in shifts: [TimeSpan]) -> BarChart {
        let legend = shifts.map(Self.hours).distinct.sorted()
        let bars = shifts.enumerated().map { index, shift in
            let startsDay = index == 0 || shifts[index - 1].start.date != shift.start.date
            return BarChart.Bar(
                value: figures[index]?.approximation, kind: legend.firstIndex(of: Self.hours(of: shift)) ?? 0,
                label: startsDay ? day(shift.start.date) : nil)
        }
        return BarChart(bars: bars, legend: legend, spell: number)
    }

    /// Those of each field.
    private func columns(of machine: ShiftReport.Machine) -> [[Column]] {
        let counted = machine.counters.map { counter -> [Column] in
            var column = Column(heading: counter.name, detail: counter.unit, texts: counter.figures.map(text))
            let all = machine.shifts.count
            let known = all - counter.missingCount
            column.total = known == 0 ? Self.noFigure : number(counter.total)
            if known < all { column.remark = say("shifts.partly", ["known": known, "all": all]) }
            return [column]
        }
        let names = [say("shifts.least"), say("shifts.greatest"), mean, say("shifts.last")]
        let measured = machine.values.map { value -> [Column] in
            // Where each shift is read once, all four are the same.
            guard value.rows.contains(where: { $0.summary?.count ?? 0 > 1 }) else {
                return [
                    Column(heading: value.name, detail: value.unit, texts: value.rows.map { text($0.summary?.last) })
                ]
            }
            return names.enumerated().map { index, name in
                let texts = value.rows.map { text($0.figures[index]) }
                return Column(heading: value.name, detail: Self.name(name, in: value.unit), texts: texts)
            }
        }
        return counted + measured
    }

    private func table(of columns: [Column], for machine: ShiftReport.Machine) -> [Row] {
        let share = (1 - Self.shiftShare) / Double(columns.count)
        let headings = columns.map {
            Cell(share, flushRight: true, .text($0.heading, .strong), .text($0.detail, .small))
        }
        var head = Row([Cell(Self.shiftShare, .text(say("shifts.shift"), .strong))] + headings)
        head.spaceAbove = Self.gapBetweenSections / 4
        head.isShaded = true
        head.isTableHead = true
        head.staysWithNext = true
        var rows = [head]
        for (index, shift) in machine.shifts.enumerated() {
            let mark = machine.flaggedCount(inShift: index) > 0 ? Self.flagMark : ""
            let figures = columns.map { Cell(share, flushRight: true, .text($0.texts[index])) }
            let name = "\(day(shift.start.date))  \(Self.hours(of: shift))\(mark)"
            var row = Row([Cell(Self.shiftShare, .text(name))] + figures)
            row.hasRuleAbove = index > 0 && machine.shifts[index - 1].start.date != shift.start.date
            rows.append(row)
        }
        guard columns.contains(where: { $0.total != nil }) else { return rows }
        let totals = columns.map { Cell(share, flushRight: true, .text($0.total, .strong), .text($0.remark, .small)) }
        var sum = Row([Cell(Self.shiftShare, .text(say("shifts.together"), .strong))] + totals)
        sum.isShaded = true
        return rows + [sum]
    }

    private var mean: String { say("shifts.mean") }

    private func say(_ key: String, _ facts: JSON = [:]) -> String { Phrase(key, facts).text(in: language) }
    private func number(_ value: ExactDecimal) -> String { value.description.replacing(".", with: say("number.point")) }
    private func text(_ value: ExactDecimal?) -> String { value.map(number) ?? Self.noFigure }

    /// Such as `Mon 01-05`. The title has the year.
    private func day(_ date: CivilDate) -> String {
        let monthAndDay = language == .czech ? "\(date.day). \(date.month)." : String(date.description.suffix(5))
        return say("weekday.\(date.weekday)") + " " + monthAndDay
    }

    private static func hours(of shift: TimeSpan) -> String { "\(shift.startClock)–\(shift.endClock)" }
    private static func name(_ name: String, in unit: String?) -> String { name + (unit.map { " (\($0))" } ?? "") }
}
