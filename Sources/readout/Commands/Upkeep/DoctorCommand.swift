import Daemon
import Operations
import ReadoutCore

extension Command {
    static let doctor = Command(
        name: "doctor", summary: "Look for what usually goes wrong, and say how to mend it",
        details: """
            It checks your access, the settings, the database, the service and its folders, disk space, the time zone, \
            the models and the libraries. If the settings name a broker, it connects to that.
            """,
        options: [.json], examples: ["doctor"]
    ) { invocation in
        let doctor = Doctor(home: try invocation.homeFolder())
        let findings = doctor.findings + [doctor.brokerFinding].compactMap { $0 }
        if invocation.has(.json) {
            try Output.json(findings)
        } else {
            let styles: [Finding.State: Style] = [.ok: .green, .warning: .yellow, .problem: .red]
            var table = Table(headings: nil)
            try table.print(
                findings.flatMap { finding -> [[Table.Cell]] in
                    let remedy: [[Table.Cell]] = finding.remedy.map { [["", "", "→ \($0)"]] } ?? []
                    return [
                        [
                            .init(finding.state.rawValue, styles[finding.state]), .init(finding.topic),
                            .init(finding.message),
                        ]
                    ] + remedy
                })
        }
        let problems = findings.count { $0.state == .problem }
        if problems > 0 { throw Refusal(cause: "problems-found", ["count": problems]) }
    }
}
