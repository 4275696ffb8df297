import FoundationEssentials
import Platform
import ReadoutCore

/// What readout tells other programs: hooks, and sensors for home automation.
public struct IntegrationOperations: Area {
    let store: Store

    /// Runs the hook's command, if it has one, with one line of JSON on its standard input.
    public func run(_ hook: Hook, with details: JSON) throws {
        guard let command = settings.hooks.commands[hook] else { return }
        let line = (["event": hook.rawValue, "home": root.text] as JSON).merging(details).text + "\n"
        do {
            try ChildProcess.run(
                command, input: Data(line.utf8), zone: zone, timeout: .seconds(settings.hooks.timeoutSeconds))
        } catch {
            throw Refusal(cause: "hook-failed", ["hook": hook.rawValue, "problem": Phrase(error)])
        }
    }
}
