import CSystem
import Glibc

/// Tells of changes in folders.
public struct Inotify: Sendable {
    /// Only a prompt to look: the file may have changed again since.
    public enum Event {
        /// Events were dropped.
        case overflow
        /// The watched folder itself was removed, moved or unmounted.
        case lost(watch: Int32)
        case changed(watch: Int32, name: FilePath)
    }

    public let file: OpenFile

    public init() throws {
        let descriptor = try SystemError.check("watch folders") { inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)) }
        file = OpenFile(adopting: descriptor, label: "inotify")
    }

    /// For entries that appear, are closed after writing, or get other permissions. A folder keeps its number.
    public func watch(folder: FilePath) throws -> Int32 {
        try watch(folder, mask: IN_CREATE | IN_CLOSE_WRITE | IN_MOVED_TO | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF)
    }

    /// For every write to one file.
    public func watch(file: FilePath) throws -> Int32 { try watch(file, mask: IN_MODIFY) }

    /// Ends the watch. One that has ended already is no error.
    public func forget(_ watch: Int32) { inotify_rm_watch(file.descriptor, watch) }

    /// Never waits.
    public func events() -> [Event] {
        file.readAvailable().withUnsafeBytes { buffer in
            var (events, offset) = ([Event](), 0)
            while offset < buffer.count {
                let event = buffer.loadUnaligned(fromByteOffset: offset, as: inotify_event.self)
                let start = offset + MemoryLayout<inotify_event>.size
                offset = start + Int(event.len)
                if event.mask & UInt32(IN_Q_OVERFLOW) != 0 {
                    events.append(.overflow)
                } else if event.mask & UInt32(IN_IGNORED | IN_MOVE_SELF) != 0 {
                    events.append(.lost(watch: event.wd))
                } else {
                    events.append(
                        .changed(watch: event.wd, name: FilePath(bytes: buffer[start..<offset].prefix { $0 != 0 })))
                }
            }
            return events
        }
    }

    private func watch(_ path: FilePath, mask: Int32) throws -> Int32 {
        try SystemError.check("watch \(path)") {
            path.withCString { inotify_add_watch(file.descriptor, $0, UInt32(mask)) }
        }
    }
}
