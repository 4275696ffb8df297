import Operations

extension Command {
    static let meterEdit = Command(
        name: "meter edit", operands: "ID", summary: "Change a meter, or the account that it is billed to",
        details: "To clear a detail, give it as ''. After --rename, labels and folders with the old id still work.",
        options: [.rename] + Option.meterDetails,
        examples: [
            "meter edit flat-12 --account 'New tenant' --account-from 2026-03-01", "meter edit flat-12 --schedule ''",
        ]
    ) { invocation in
        guard ([.rename] + Option.meterDetails).contains(where: invocation.has) else {
            throw UsageError("say what to change")
        }
        var details = try invocation.meterChange()
        details.newCode = invocation.text(.rename)
        let home = try invocation.home()
        let meter = try home.meters.edit(invocation.operands[0], details)
        try Output.line("Changed the meter \(meter.code).")
        try invocation.settleStrays(for: meter, in: home)
    }
}

extension Option {
    fileprivate static let rename = Option("rename", "ID", "Give it another id")
}
