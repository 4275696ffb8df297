import FoundationEssentials
import Glibc
import Platform
import ReadoutCore
import Seeded

/// A program on a terminal of its own.
final class PseudoTerminal {
    private let master: OpenFile
    /// Held open, so that output can still be read after the program has ended.
    private let device: OpenFile
    private let process: Process
    private var unread = Data()

    init(_ command: [FilePath], environment: [String: String]) throws {
        var (masterDescriptor, deviceDescriptor): (Int32, Int32) = (0, 0)
        var size = winsize(ws_row: 50, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0)
        try SystemError.check("open a terminal") { openpty(&masterDescriptor, &deviceDescriptor, nil, nil, &size) }
        for descriptor in [masterDescriptor, deviceDescriptor] { _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC) }
        _ = fcntl(masterDescriptor, F_SETFL, O_NONBLOCK)
        master = OpenFile(adopting: masterDescriptor, label: "a terminal")
        device = OpenFile(adopting: deviceDescriptor, label: "a terminal")
        process = try Process(
            ["setsid", "--ctty"] + command, environment: environment.merging(["TERM": "xterm"]) { $1 },
            terminal: ("/proc/self/fd/\(deviceDescriptor)" as FilePath).resolved)
    }

    func type(_ keys: String) throws { try master.write(Data(keys.utf8)) }

    /// Waits for the text, and returns what was shown since the last wait.
    @discardableResult
    func expect(_ text: String) throws -> String {
        let deadline = ContinuousClock.now + Process.patience
        while true {
            if let found = unread.firstRange(of: Data(text.utf8)) {
                defer { unread = Data(unread[found.upperBound...]) }
                return String(decoding: unread[..<found.upperBound], as: UTF8.self)
            }
            guard .now < deadline else {
                throw Mishap("never shown \(text.quoted):\n" + String(decoding: unread, as: UTF8.self))
            }
            OpenFile.wait(for: [master], timeout: .seconds(1))
            var buffer = [UInt8](repeating: 0, count: 4096)
            let count = read(master.descriptor, &buffer, buffer.count)
            unread += buffer.prefix(max(count, 0))
        }
    }
}
