import ReadoutCore

/// What one check of an installation found.
public struct Finding: Sendable, JSONConvertible {
    /// The raw values are shown in JSON.
    public enum State: String, Sendable {
        case ok, warning, problem
    }

    public let topic: String
    public let state: State
    public let message: String
    /// How to mend it.
    public let remedy: String?

    public init(_ topic: String, _ state: State, _ message: String, remedy: String? = nil) {
        (self.topic, self.state, self.message, self.remedy) = (topic, state, message, remedy)
    }

    public var json: JSON { ["check": topic, "state": state.rawValue, "message": message, "remedy": remedy] }
}
