import Operations
import Platform
import ReadoutCore

extension Command {
    static let shifts = Command(
        name: "shifts", summary: "Report what each machine did in each shift",
        details: """
            It covers the meters that have shifts in their schedule, and the shifts that start on the given days. \
            Without dates these are the last seven days, and with --from alone that one day.
            """,
        options: [.firstDay, .endDay, .onlyMeter, .onlyTemplate, .onlyBuilding, .interpolate, .pdf, .workbook, .json],
        examples: ["shifts", "shifts --from 2026-01-05 --to 2026-01-12 --pdf week.pdf --xlsx week.xlsx"]
    ) { invocation in
        let home = try invocation.home()
        let first = try invocation.date(.firstDay)
        let end = try invocation.date(.endDay) ?? (first ?? home.today).adding(days: 1)
        let start = first ?? end.adding(days: -7)
        guard start < end else { throw UsageError("--to must be later than --from; it names the day after the last") }
        var request = UsageRequest(period: start..<end)
        try invocation.narrow(&request, in: home)
        let report = try home.shifts.report(request, now: ThisProcess.now)
        guard !report.machines.isEmpty else {
            throw Refusal(cause: "no-shifts")
        }
        if let path = invocation.path(.pdf) { try home.shifts.writePDF(of: report, to: path) }
        if let path = invocation.path(.workbook) { try home.shifts.writeWorkbook(of: report, to: path) }
        let written = [Option.pdf, .workbook].compactMap(invocation.path)
        if invocation.has(.json) {
            try Output.json(report.machines)
        } else if written.isEmpty {
            try ShiftView.print(report)
        } else {
            for path in written { try Output.line("\(path.text): \(counted(report.machines.count, "machine"))") }
        }
    }
}

extension Option {
    fileprivate static let firstDay = Option("from", "DATE", "The first day")
    fileprivate static let endDay = Option("to", "DATE", "The day after the last")
    fileprivate static let pdf = Option("pdf", "FILE", "Write a PDF, with a chart for each machine")
}
