extension Record {
    /// Whether its meter was billed to this account on its day.
    public func belongs(toAccount name: String) -> Bool {
        meter?.isBilled(to: name, on: localTime.timestamp.date) ?? false
    }
}
