import Operations
import Platform
import ReadoutCore

extension Command {
    private static let screenful = 100

    static let records = Command(
        name: "records", summary: "List the records, oldest first",
        details: "A terminal shows the last \(screenful) unless you ask for more.",
        options: [.flagged] + Option.recordFilters + [.last, .all, .json],
        examples: ["records --flagged", "records --meter flat-12 --from 2026-01-01 --json"]
    ) { invocation in
        let home = try invocation.home()
        var query = try invocation.recordFilter(in: home)
        if invocation.has(.flagged) { query.statuses = [.flagged] }
        let isGlance = Terminal.showsOutput && !invocation.has(.json) && !invocation.has(.all) && !invocation.has(.last)
        var (table, count) = (RecordView.table, 0)
        let limit = try invocation.integer(.last, in: 1...1_000_000_000) ?? (isGlance ? screenful : nil)
        try home.records.forEachPage(of: query, last: limit) { page in
            count += page.count
            try invocation.has(.json) ? Output.json(page) : table.print(page.map(RecordView.row))
        }
        if isGlance, count == screenful { Log.info("These are the last \(screenful); --all lists all.") }
        guard count == 0, !invocation.has(.json) else { return }
        let hasAny = try !home.records.recordIDs(RecordQuery(), limit: 1).isEmpty
        Log.info(
            hasAny
                ? "No such records."
                : "No records yet. Put photos into \(home.settings.folders.inbox) and run `readout watch`.")
    }
}

extension Option {
    fileprivate static let last = Option("last", "N", "Only the newest N")
    fileprivate static let all = Option("all", nil, "All of them, on a terminal too")
}
