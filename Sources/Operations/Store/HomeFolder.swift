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
        else { throw Refusal("there is no home folder; name one with --home or READOUT_HOME") }
        return (data / "readout").resolved
    }

    /// Creates the folder, and makes sure that this user can work in it.
    public static func enter(_ root: FilePath) throws {
        try root.createFolder()
        guard let status = try root.status() else { return }
        guard root.isWritableFolder || root.isOnReadOnlyDisk else {
            throw Refusal(
                "no access to \(root); join the group \(status.groupName) with `sudo adduser \(ThisProcess.userName) "
                    + "\(status.groupName)` and log in again, or name another folder with --home")
        }
        if status.isSharedWithGroup { ThisProcess.shareNewFilesWithGroup() }
    }
}
