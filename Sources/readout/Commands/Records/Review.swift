import Operations
import Platform
import ReadoutCore

extension Command {
    static let review = Command(
        name: "review", summary: "Check the flagged records one by one",
        details: "It shows each doubtful value in its photo, and one key settles it. Each decision is saved at once, "
            + "so you can stop at any time. The daemon and other people may work meanwhile. Piped input is taken a "
            + "line at a time.",
        options: [.boundary, .sample, .evidence, .pictureMethod] + Option.recordFilters,
        examples: [
            "review", "review --sample 20", "review --pictures sixel",
            "review --boundary 2026-02-01 --evidence february",
        ]
    ) { invocation in
        let boundary = try invocation.date(.boundary)
        let sampleSize = try invocation.integer(.sample, in: 1...1000)
        guard boundary == nil || sampleSize == nil else { throw UsageError("give --boundary or --sample, not both") }
        let home = try invocation.home()
        var query = try invocation.recordFilter(in: home)
        query.statuses = [.flagged]
        let ids =
            try boundary.map {
                try home.billing.boundaryRecordIDs(on: $0, meterID: query.meterID, typeID: query.typeID)
            } ?? sampleSize.map { try home.review.sample($0, of: query) } ?? home.records.recordIDs(query)
        let skipsSettled = boundary == nil && sampleSize == nil
        if let folder = invocation.path(.evidence) { try EvidenceFolder.write(of: ids, to: folder, from: home) }
        guard !ids.isEmpty else {
            return Log.info(
                boundary.map { "No reading is near \($0); `readout due` lists what is to be read." }
                    ?? (sampleSize == nil ? "Nothing is flagged." : "No accepted photo is left to check."))
        }
        if Terminal.hasInput, Terminal.showsOutput, !Terminal.isDumb {
            try ScreenReview.walk(
                ids, in: home, skipsSettled: skipsSettled, pictures: invocation.choice(.pictureMethod))
        } else {
            try LineReview(home: home, skipsSettled: skipsSettled).walk(ids)
        }
        if sampleSize != nil {
            let total = try home.review.quality().total
            return Log.info(
                "Of \(counted(total.checked, "accepted photo")) checked so far, \(total.wrong) had to be changed.")
        }
        let left = try home.records.count(RecordQuery(statuses: [.flagged]))
        Log.info(left == 0 ? "Nothing is flagged." : "\(counted(left, "record")) still flagged.")
    }
}

extension Option {
    fileprivate static let boundary = Option(
        "boundary", "DATE", "Show the readings used for a bill that starts or ends on this day, flagged or not")
    fileprivate static let sample = Option("sample", "N", "Spot-check this many accepted photos, drawn by chance")
    fileprivate static let pictureMethod = Option(
        "pictures", "METHOD", "How to show photos, if the terminal is not recognised",
        choices: TerminalPainter.Method.spellings)
}
