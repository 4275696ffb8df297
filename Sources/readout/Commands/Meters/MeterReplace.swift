import Operations
import ReadoutCore

extension Command {
    static let meterReplace = Command(
        name: "meter replace", operands: "ID", summary: "Put a new device in a meter's place",
        details: "Usage adds up both devices. The template and the multiplier stay unless you give new ones.",
        options: [.closing, .opening, .time]
            + [MeterChange.Key.serial, .template, .multiplier, .digits, .decimals, .unit].map(\.option) + [
                .undo, .note,
            ],
        examples: [
            "meter replace flat-12 --closing 483.507 --opening 0.012 --serial 10-099001 --time '2026-03-14 10:00'"
        ]
    ) { invocation in
        let (home, code) = (try invocation.home(), invocation.operands[0])
        guard !invocation.has(.undo) else {
            try home.meters.undoReplacement(of: code, by: invocation.author)
            return try Output.line("Took back the last replacement of \(code).")
        }
        var replacement = Replacement()
        (replacement.time, replacement.device) = (invocation.text(.time), try invocation.meterChange())
        (replacement.closing, replacement.opening) = (
            invocation.texts(.closing).assignments, invocation.texts(.opening).assignments
        )
        let records = try home.meters.replace(code, replacement, by: invocation.author)
        try Output.line("Replaced the device of \(code).")
        for record in records { try Output.line("\(record.facts.origin.rawValue): \(record.summary)") }
    }
}

extension Option {
    fileprivate static let closing = Option("closing", "[FIELD=]VALUE", "The old device's last reading", repeats: true)
    fileprivate static let opening = Option("opening", "[FIELD=]VALUE", "The new device's first reading", repeats: true)
    fileprivate static let time = Option("time", "TIME", "When it was replaced, if not now")
    fileprivate static let undo = Option("undo", nil, "Take the last replacement back")
}
