import Operations

extension Command {
    static let correct = Command(
        name: "correct", operands: "ID [FIELD=VALUE...]", summary: "Set a record's values, time or meter",
        details: "It works on any record. What the machine read is kept, and the readings around it are checked again.",
        options: [.time, .meter, .register, .template, .force, .note, .json],
        examples: [
            "correct 42 reading=16083.647", "correct 42 --time '2026-01-31 08:30'",
            "correct 42 --meter flat-12 --register",
        ]
    ) { invocation in
        let id = try invocation.operands.prefix(1).recordIDs()[0]
        var correction = Correction()
        correction.values = invocation.operands.dropFirst().assignments
        (correction.time, correction.template) = (invocation.text(.time), invocation.text(.template))
        (correction.meter, correction.registersMeter) = (invocation.text(.meter), invocation.has(.register))
        correction.isForced = invocation.has(.force)
        guard !correction.isEmpty else {
            throw UsageError("say what to correct: FIELD=VALUE, --time, --meter or --template")
        }
        let home = try invocation.home()
        if !correction.isForced { try invocation.confirmIfFarReaching(.correct(correction), on: [id], in: home) }
        try RecordView.print(
            home.review.correct(id, correction, by: invocation.author), asJSON: invocation.has(.json))
    }
}

extension Option {
    fileprivate static let time = Option("time", "TIME", "When the reading was taken")
    fileprivate static let meter = Option("meter", "ID", "The meter that it shows")
    fileprivate static let register = Option("register", nil, "Add that meter if it is new")
    fileprivate static let template = Option("template", "NAME", "The template, if none or the wrong one was matched")
    fileprivate static let force = Option(
        "force", nil, "Take a value that breaks the field's format or range, or contradicts many readings")
}
