import Platform
import ReadoutCore

extension Author {
    /// Whoever runs this process, now.
    public static func currentUser(note: String? = nil) -> Author {
        Author(name: ThisProcess.userName, instant: ThisProcess.now, note: note)
    }
}
