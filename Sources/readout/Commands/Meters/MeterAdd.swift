import Operations

extension Command {
    static let meterAdd = Command(
        name: "meter add", operands: "ID", summary: "Register a meter",
        details: """
            Once a template has meters, each photo must show which one it is: by a QR label, its serial, an inbox \
            subfolder named after the id, or the id in the file's name.
            """,
        options: Option.meterDetails,
        examples: [
            "meter add flat-12 --template water --serial 10-035550 --medium water --schedule monthly --account 'Flat 12'"
        ]
    ) { invocation in
        let details = try invocation.meterChange()
        guard details.texts[.template] != nil else { throw UsageError("--template NAME is missing") }
        let home = try invocation.home()
        let meter = try home.meters.add(invocation.operands[0], details)
        try Output.line("Added the meter \(meter.code).")
        try invocation.settleStrays(for: meter, in: home)
    }
}
