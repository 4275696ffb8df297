import CSystem
import Glibc
import Synchronization

/// Carries messages from any thread to one that waits on `file`.
public final class Mailbox<Message: Sendable>: Sendable {
    public let file: OpenFile
    private let messages = Mutex<[Message]>([])

    public init() throws {
        let descriptor = try SystemError.check("make a mailbox") { eventfd(0, Int32(EFD_NONBLOCK | EFD_CLOEXEC)) }
        file = OpenFile(adopting: descriptor, label: "a mailbox")
    }

    /// Makes `file` readable. Never waits for the receiver.
    public func post(_ message: Message) {
        messages.withLock { $0.append(message) }
        eventfd_write(file.descriptor, 1)
    }

    /// Never waits.
    public func collect() -> [Message] {
        _ = file.readAvailable()
        return messages.withLock { messages in
            defer { messages = [] }
            return messages
        }
    }
}
