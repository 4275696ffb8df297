import Operations
import Platform
import ReadoutCore

extension Command {
    static let reprocess = Command(
        name: "reprocess", operands: "[ID...]", summary: "Read archived photos again, and show what would change",
        details:
            "Today's templates and models are used. Earlier readings are kept, and a person's decision always stands.",
        options: [.apply, .flagged] + Option.recordFilters + [.jobs, .json],
        examples: ["reprocess --template gas", "reprocess --flagged --apply"]
    ) { invocation in
        let home = try invocation.home()
        var query = try invocation.recordFilter(in: home)
        (query.hasPhoto, query.statuses) = (true, invocation.has(.flagged) ? [.flagged] : [])
        let ids = try invocation.operands.isEmpty ? home.records.recordIDs(query) : invocation.operands.recordIDs()
        let (reader, progress, applies) = (try PhotoReader(home: home), Progress("reading"), invocation.has(.apply))
        var (done, changed, failed) = (0, 0, 0)
        let width = try invocation.integer(.jobs, in: 1...64) ?? home.settings.intake.workers
        try ids.forEachInParallel(
            width: width, { try home.intake.reprocess($0, applying: applies, examine: reader.examine) }
        ) {
            id, result in
            switch result {
            case .success(let outcome) where outcome.differs:
                changed += outcome.obstacle == nil ? 1 : 0
                try show(outcome, asJSON: invocation.has(.json), isApplied: applies && outcome.obstacle == nil)
            case .success: break
            case .failure(let error):
                failed += 1
                Log.error("record \(id): \(error.advisedText)")
            }
            done += 1
            progress.show(done: done, of: ids.count)
        }
        let effect = applies ? "changed" : "would change" + (changed > 0 ? "; --apply stores the new readings" : "")
        Log.info("\(counted(done - failed, "photo")) read, \(counted(changed, "record")) \(effect)")
        if failed > 0 { throw ReportedFailure() }
    }

    private static func show(_ outcome: Reprocessing, asJSON: Bool, isApplied: Bool) throws {
        guard !asJSON else {
            return try Output.json([
                [
                    "before": outcome.before, "after": outcome.after, "applied": isApplied,
                    "obstacle": outcome.obstacle?.description,
                ]
                    as JSON
            ])
        }
        if let obstacle = outcome.obstacle {
            return try Output.line("  \(outcome.before.summary) (stays, since \(obstacle))", .dim)
        }
        try Output.line("- " + outcome.before.summary, .red)
        try Output.line("+ " + outcome.after.summary, .green)
    }
}

extension Option {
    static let flagged = Option("flagged", nil, "Only flagged records")
    fileprivate static let apply = Option("apply", nil, "Store the new readings")
}
