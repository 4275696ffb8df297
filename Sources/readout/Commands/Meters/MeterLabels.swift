import FoundationEssentials
import Operations
import Platform
import ReadoutCore

extension Command {
    static let meterLabels = Command(
        name: "meter labels", operands: "[ID...]", summary: "Write a sheet of QR labels to print",
        details: "Print it from a browser, and stick each label where photos of its meter will show it.",
        options: [.output],
        examples: ["meter labels", "meter labels flat-12 flat-13 --output new-labels.html"]
    ) { invocation in
        let home = try invocation.home()
        let register = try home.catalog().register
        let meters =
            try invocation.operands.isEmpty
            ? register.meters.filter { $0.retiredOn == nil } : invocation.operands.map(register.meter)
        guard !meters.isEmpty else {
            throw Refusal(cause: "no-meters-in-service")
        }
        let path = invocation.path(.output) ?? home.settings.folders.exports / "labels.html"
        try path.write(Data(LabelSheet.html(for: meters).utf8))
        try Output.line("\(path.text): \(counted(meters.count, "label"))")
    }
}

extension Option {
    fileprivate static let output = Option("output", "FILE", "Where to write it, instead of exports/labels.html")
}
