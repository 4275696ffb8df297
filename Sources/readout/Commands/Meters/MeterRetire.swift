import Operations
import Platform
import ReadoutCore

extension Command {
    static let meterRetire = Command(
        name: "meter retire", operands: "ID", summary: "Take a meter out of service",
        details: "Its readings stay. `readout meter edit ID --retired-on ''` takes this back.", options: [.on],
        examples: ["meter retire flat-12 --on 2026-06-30"]
    ) { invocation in
        let home = try invocation.home()
        let date = try invocation.date(.on) ?? home.today
        var details = MeterChange()
        details.texts[.retiredOn] = date.description
        try Output.line("The last day of \(home.meters.edit(invocation.operands[0], details).code) is \(date).")
    }
}

extension Option {
    fileprivate static let on = Option("on", "DATE", "Its last day, if not today")
}
