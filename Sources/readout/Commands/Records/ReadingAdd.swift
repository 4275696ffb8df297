extension Command {
    static let readingAdd = Command(
        name: "reading add", operands: "METER FIELD=VALUE...", summary: "Type in a reading that has no photo",
        details: "It is marked as manual, and checked like a photo. For a template without meters, METER is its name.",
        options: [.time, .estimate, .note, .json],
        examples: ["reading add flat-12 483.507", "reading add gas reading=16083.6 --time 2026-01-31"]
    ) { invocation in
        let outcome = try invocation.home().review.addReading(
            of: invocation.operands[0], values: invocation.operands.dropFirst().assignments,
            time: invocation.text(.time), isEstimate: invocation.has(.estimate), by: invocation.author)
        try RecordView.print(outcome, asJSON: invocation.has(.json))
    }
}

extension Option {
    fileprivate static let time = Option("time", "TIME", "When it was taken, if not now")
    fileprivate static let estimate = Option("estimate", nil, "It is an estimate, which the next real reading settles")
}
