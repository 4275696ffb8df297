import CSystem
import Glibc

/// What this process's input and output are connected to.
public enum Terminal {
    public static let hasInput = isatty(STDIN_FILENO) == 1
    public static let showsOutput = isatty(STDOUT_FILENO) == 1
    public static let showsProgress = isatty(STDERR_FILENO) == 1 && !isDumb
    public static let showsColour = showsOutput && !isDumb && ThisProcess.variable("NO_COLOR") == nil

    public static let isDumb = ThisProcess.variable("TERM") == "dumb"

    /// How many columns a text without control characters takes.
    public static func width(of text: String) -> Int {
        text.unicodeScalars.reduce(0) { $0 + ($1.isASCII ? 1 : abs(Int(system_columns($1.value)))) }
    }
}
