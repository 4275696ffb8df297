import Platform
import ReadoutCore

/// Finding and entering the folder that holds one installation's data.
public enum HomeFolder {
    public static let serviceRoot: FilePath = "/var/lib/readout"

    /// Where the home is, without touching it.
    public static func locate(chosen: FilePath?) throws -> FilePath {
        if let path = chosen ?? ThisProcess.variable("READOUT_HOME") { return path.resolved }
        if serviceRoot.exists { return serviceRoot }
        guard let data = ThisProcess.variable("XDG_DATA_HOME") ?? ThisProcess.userFolder.map({ $0 / ".local/share" })
        else { throw Refusal(cause: "no-home") }
        return (data / "readout").resolved
    }

    /// Creates the folder, and makes sure that this user can work in it.
    public static func enter(_ root: FilePath) throws {
        try root.createFolder()
        guard let status = try root.status() else { return }
        guard root.isWritableFolder || root.isOnReadOnlyDisk else {
            throw Refusal(
                cause: "no-access-to-home", ["home": root, "group": status.groupName, "user": ThisProcess.userName])
        }
        if status.isSharedWithGroup { ThisProcess.shareNewFilesWithGroup() }
    }
}
