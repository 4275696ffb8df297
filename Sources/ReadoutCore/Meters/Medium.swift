public enum Medium: String, CaseIterable, Sendable {
    case water, gas, electricity, heat, other
}
