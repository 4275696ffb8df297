/// What a meter measures.
public enum Medium: String, CaseIterable, Sendable {
    case water, gas, electricity, heat, other
}
