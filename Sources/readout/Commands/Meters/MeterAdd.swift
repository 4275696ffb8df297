import Operations

extension Command {
    static let meterAdd = Command(
        name: "meter add", operands: "ID", summary: "Register a meter",
        details: """
            A meter with drums or a digital display needs no template. Each photo must show which meter it is: by its \
            serial, a QR label, an inbox subfolder named after the id, or the id in the file's name.
            """,
        options: Option.meterDetails,
        examples: [
            "meter add flat-12 --serial 10-035550 --medium water --schedule monthly --account 'Flat 12'",
            "meter add boiler --template boiler-panel",
        ]
    ) { invocation in
        let details = try invocation.meterChange()
        let home = try invocation.home()
        let meter = try home.meters.add(invocation.operands[0], details)
        try Output.line("Added the meter \(meter.code).")
        try invocation.settleStrays(for: meter, in: home)
    }
}
