import FoundationEssentials
import Platform
import ReadoutCore

/// An event on which a command of the user's choice runs.
public enum Hook: String, CaseIterable, Sendable {
    case export, flag, reminder
}

extension Home {
    /// Runs the hook's command, if it has one, with one line of JSON on its standard input.
    public func run(_ hook: Hook, with details: JSON) throws {
        guard let command = settings.hooks.commands[hook] else { return }
        let line = (["event": hook.rawValue, "home": root.text] as JSON).merging(details).text + "\n"
        do {
            try ChildProcess.run(command, input: Data(line.utf8), timeout: .seconds(settings.hooks.timeoutSeconds))
        } catch {
            throw Refusal("the \(hook.rawValue) hook failed: \(error)")
        }
    }
}
