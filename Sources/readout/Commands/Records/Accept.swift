extension Command {
    static let accept = Command(
        name: "accept", operands: "ID...", summary: "Confirm that records are right",
        details: "If a record lacks a value or its meter, add that with `readout correct` first.",
        options: [.force, .note, .json], examples: ["accept 42", "accept 42 43 --note 'checked on site'"]
    ) { invocation in
        let ids = try invocation.operands.recordIDs()
        let home = try invocation.home()
        if !invocation.has(.force) { try invocation.confirmIfFarReaching(.accept, on: ids, in: home) }
        try RecordView.print(home.review.accept(ids, by: invocation.author), asJSON: invocation.has(.json))
    }
}

extension Option {
    fileprivate static let force = Option("force", nil, "Do not ask, even if a value contradicts many readings")
}
