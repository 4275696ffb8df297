/// An event on which a command of the user's choice runs.
public enum Hook: String, CaseIterable, Sendable {
    case export, flag, reminder
}
