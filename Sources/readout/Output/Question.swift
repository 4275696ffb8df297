import Platform
import ReadoutCore

/// A last question before a command does something far-reaching.
enum Question {
    /// A script is never asked.
    static var canBeAsked: Bool { Terminal.hasInput && Terminal.showsOutput }

    /// Refuses unless the answer is yes.
    static func confirm(_ question: String) throws {
        try Output.write(question.printable + " [y/n] ")
        guard readLine()?.trimmed.lowercased().hasPrefix("y") == true else { throw Refusal(cause: "nothing-changed") }
    }
}
