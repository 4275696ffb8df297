extension Command {
    static let accept = Command(
        name: "accept", operands: "ID...", summary: "Vouch for records as they stand",
        details: "A record that lacks a value or its meter is refused; `readout correct` supplies them.",
        options: [.note, .json], examples: ["accept 42", "accept 42 43 --note 'checked on site'"]
    ) { invocation in
        let ids = try invocation.operands.recordIDs()
        try RecordView.print(invocation.home().accept(ids, by: invocation.author), asJSON: invocation.has(.json))
    }
}
