import ReadoutCore

extension Error {
    /// For the command line. A refusal comes with the command or option to use next.
    var advisedText: String {
        (self as? Refusal)?.reasons.map(\.advisedText).joined(separator: "; ") ?? "\(self)"
    }
}

extension Refusal.Reason {
    var advisedText: String { description + cause.advice }
}
