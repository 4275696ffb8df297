extension Command {
    static let accept = Command(
        name: "accept", operands: "ID...", summary: "Vouch for records as they stand",
        details: "A record that lacks a value or its meter is refused; `readout correct` supplies them.",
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
