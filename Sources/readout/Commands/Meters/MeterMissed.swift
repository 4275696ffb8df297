extension Command {
    static let meterMissed = Command(
        name: "meter missed", operands: "ID", summary: "Note that nobody was home",
        details: "The round and `readout due` show it until the meter is read.", options: [.note],
        examples: ["meter missed flat-12 --note 'back on Friday'"]
    ) { invocation in
        try invocation.home().reminders.noteMissedVisit(to: invocation.operands[0], time: nil, by: invocation.author)
        try Output.line("Noted that nobody was home for \(invocation.operands[0]).")
    }
}
