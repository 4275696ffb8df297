import ReadoutCore

extension Record {
    /// Such as `reading=483.507 serial=W-2604815`.
    public var valueSummary: String {
        fields.map { "\($0.name)=\($0.value ?? "?")" }.joined(separator: " ") + (isEstimate ? " (estimated)" : "")
    }

    /// One line that says what was read, and whether it is trusted.
    public var summary: String {
        let reasons = status == .flagged ? " (\(flags.codes))" : ""
        let subject = [meter?.code ?? template?.name, valueSummary.nonBlank].compactMap { $0 }.joined(
            separator: " ")
        return "record \(id) \(status.rawValue)\(reasons)" + (subject.isEmpty ? "" : ": " + subject)
    }
}

extension [Flag] {
    public var codes: String { map(\.rawValue).joined(separator: ", ") }
}
