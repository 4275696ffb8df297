import Glibc
import ReadoutCore
import Synchronization

/// Messages on standard error, one line each, with a priority when the journal is listening.
public enum Log {
    /// Of routine work.
    public static func info(_ message: String) { write(message, priority: 6) }
    /// Of something unusual that needs no action.
    public static func notice(_ message: String) { write(message, priority: 5) }
    /// Of something that a person may have to look into.
    public static func warning(_ message: String) { write(message, priority: 4) }
    /// Of work that was not done.
    public static func error(_ message: String) { write(message, priority: 3) }

    /// A line on the terminal that the next output replaces. Nil removes it.
    public static func showProgress(_ text: String?) {
        guard hasProgressLine.exchange(text != nil, ordering: .relaxed) || text != nil else { return }
        emit("\u{1b}[K" + (text ?? "") + "\r")
    }

    private static let hasProgressLine = Atomic(false)

    /// systemd names its stream in a variable, which the children of a service inherit wherever their output goes.
    private static let isJournal: Bool = {
        var stream = stat()
        return fstat(STDERR_FILENO, &stream) == 0
            && ThisProcess.variable("JOURNAL_STREAM")?.text == "\(stream.st_dev):\(stream.st_ino)"
    }()

    private static func write(_ message: String, priority: Int) {
        let prefix = isJournal ? "<\(priority)>" : priority <= 3 ? "readout: " : priority == 4 ? "warning: " : ""
        showProgress(nil)
        emit(prefix + message.printable + "\n")
    }

    private static func emit(_ text: String) { _ = Glibc.write(STDERR_FILENO, text, text.utf8.count) }
}
