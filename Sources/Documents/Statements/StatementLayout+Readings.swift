import Imaging
import ReadoutCore

/// The part of a statement that shows where its quantities come from.
extension StatementLayout {
    /// Of the page's width.
    private static let shares = (meter: 0.22, end: 0.3, use: 0.18)
    /// One meter's rows stay on one page, unless they would take more than half of it.
    private static let mostRowsKeptTogether = 5

    func readings(crops: CropSource) throws -> [Row] {
        guard !statement.counters.isEmpty else { return [] }
        return try [heading(say("pdf.your-meters"))] + table(of: statement.counters, crops: crops)
    }

    func differences(crops: CropSource) throws -> [Row] {
        try statement.differences.flatMap { difference in
            let title = heading(say("pdf.main-meter", ["meter": difference.meter]))
            let steps = sums(of: difference).map { name, figure in
                var row = ruled([Cell(0.75, .text(name)), Cell(0.25, flushRight: true, .text(figure, .strong))])
                row.staysWithNext = true
                return row
            }
            let readings = difference.counters.isEmpty ? [] : try table(of: difference.counters, crops: crops)
            return [title] + readings + steps + [Row([])]
        }
    }

    private func sums(of difference: Statement.Difference) -> [(name: String, figure: String)] {
        let (figures, unit) = (difference.figures, difference.unit)
        let estimate = figures.isEstimated ? say("pdf.estimated") : ""
        let balance = [
            (say("pdf.main-use"), say.quantity(figures.mainUse, unit)),
            (
                say("pdf.sub-use"),
                say.quantity(figures.subUse, unit)
            ),
            (say("pdf.the-difference") + estimate, say.quantity(figures.difference, unit)),
        ]
        guard let share = difference.share else { return balance }
        let (own, whole) = (say.number(share.weight), say.number(figures.wholeWeight))
        let method =
            figures.sharing == .use
            ? say("pdf.share-by-use", ["own": own, "whole": whole])
            : say("pdf.share-by-days", ["own": own, "whole": whole])
        let vacant = say("pdf.unclaimed")
        let unclaimed = figures.unclaimed.map { [(vacant, say.quantity($0, unit))] } ?? []
        return balance + unclaimed + [(method, say.quantity(share.quantity, unit))]
    }

    private func table(of counters: [Statement.Counter], crops: CropSource) throws -> [Row] {
        let head = tableHead([
            Cell(Self.shares.meter, .text(say("pdf.meter"), .strong)),
            Cell(Self.shares.end, .text(say("pdf.first-reading"), .strong)),
            Cell(Self.shares.end, .text(say("pdf.last-reading"), .strong)),
            Cell(Self.shares.use, flushRight: true, .text(say("pdf.use"), .strong)),
        ])
        return try [head]
            + counters.flatMap { counter in
                var rows =
                    try counter.legs.indices.map { try row(forLeg: $0, of: counter, crops: crops) }
                    + summary(of: counter)
                for index in rows.indices.dropLast().prefix(Self.mostRowsKeptTogether) {
                    rows[index].staysWithNext = true
                }
                return rows
            }
    }

    private func row(forLeg index: Int, of counter: Statement.Counter, crops: CropSource) throws -> Row {
        let (leg, isFirst) = (counter.legs[index], index == 0)
        let name = counter.meter + (counter.isOneOfSeveral ? " · \(counter.field)" : "")
        let place = [say.medium(counter.medium), counter.location].compactMap { $0 }.joined(separator: ", ").nonBlank
        let isNewDevice = leg.events.contains("replacement")
        let serial = isFirst || isNewDevice ? leg.serial.map { say("pdf.serial", ["serial": $0]) } : nil
        let notes = [
            leg.multiplier == .one ? nil : say("pdf.multiplied", ["multiplier": say.number(leg.multiplier)]),
            leg.events.contains("rollover") ? say("pdf.the-counter-passed-zero") : nil,
            leg.events.contains("reset") ? say("pdf.the-counter-was-reset") : nil,
        ]
        var row = Row([
            Cell(
                Self.shares.meter, .text(isFirst ? name : nil, .strong), .text(isFirst ? place : nil, .small),
                .text(isNewDevice ? say("pdf.new-device") : nil), .text(serial, .small)),
            try cell(for: leg.start, of: counter, crops: crops), try cell(for: leg.end, of: counter, crops: crops),
            Cell(
                Self.shares.use, flushRight: true,
                .text(say.quantity(leg.use, counter.unit), counter.legs.count == 1 ? .strong : .plain),
                .text(notes.compactMap { $0 }.joined(separator: "\n").nonBlank, .small)),
        ])
        row.hasRuleAbove = isFirst
        return row
    }

    private func cell(for end: Leg.End, of counter: Statement.Counter, crops: CropSource) throws -> Cell {
        let picture = try end.reading.flatMap { try crops($0.recordID, counter.field) }
        let value = say.number(end.value) + (end.isEstimated ? say("pdf.estimated") : "")
        var origin = say.date(end.date)
        if end.reading == nil {
            let between = end.sources.map { "\(say.number($0.value)) (\(say.date($0.date)))" }
            origin +=
                say("pdf.between", ["readings": between])
        }
        if end.reading?.isDatedByArrival == true {
            origin += say("pdf.dated-by-arrival")
        }
        return Cell(Self.shares.end, .text(value, .strong), .text(origin, .small), .picture(picture))
    }

    /// The sum of several parts, and the period before.
    private func summary(of counter: Statement.Counter) -> [Row] {
        let sum =
            counter.legs.count > 1
            ? say("pdf.together", ["quantity": say.quantity(counter.legs.use, counter.unit)]) : nil
        let previous = counter.previous.map { earlier in
            say("pdf.the-period-before") + " (\(say.days(earlier.period))): "
                + say.quantity(earlier.figure, counter.unit)
                + (earlier.isEstimated ? say("pdf.also-estimated") : "")
        }
        guard sum != nil || previous != nil else { return [] }
        return [Row([Cell(1, flushRight: true, .text(sum, .strong), .text(previous, .small))])]
    }
}
