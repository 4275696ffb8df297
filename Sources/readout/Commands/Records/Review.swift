import Operations
import Platform
import ReadoutCore
import Storage

extension Command {
    static let review = Command(
        name: "review", summary: "Walk through the flagged records and settle them",
        details: "Each decision is saved at once, so you can stop at any time. The daemon may run meanwhile.",
        options: [.boundary, .evidence] + Option.recordFilters,
        examples: ["review", "review --boundary 2026-02-01 --evidence february"]
    ) { invocation in
        let boundary = try invocation.date(.boundary)
        let home = try invocation.home()
        var query = try invocation.recordFilter(in: home)
        query.statuses = [.flagged]
        let ids =
            try boundary.map {
                try home.boundaryRecordIDs(on: $0, meterID: query.meterID, templateID: query.templateID)
            } ?? home.recordIDs(query)
        if let folder = invocation.path(.evidence) { try Evidence.write(of: ids, to: folder, from: home) }
        guard !ids.isEmpty else {
            return Log.info(
                boundary.map { "No reading is near \($0); `readout due` lists what is to be read." }
                    ?? "Nothing is flagged.")
        }
        try LineReview(home: home, skipsSettled: boundary == nil).walk(ids)
    }
}

extension Option {
    fileprivate static let boundary = Option(
        "boundary", "DATE", "Walk the readings that a bill from or to this day rests on, flagged or not")
}
