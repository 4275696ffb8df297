extension Command {
    static let reject = Command(
        name: "reject", operands: "ID...", summary: "Keep records out of the history, exports and bills",
        details: "Nothing is deleted: `readout accept` or `readout correct` brings a record back.",
        options: [.note, .json], examples: ["reject 42 --note 'wrong meter'"]
    ) { invocation in
        let ids = try invocation.operands.recordIDs()
        try RecordView.print(invocation.home().review.reject(ids, by: invocation.author), asJSON: invocation.has(.json))
    }
}
