import CSystem
import Glibc

/// Turns the signals that steer a daemon into something to read. Make it before any thread, so that all inherit it.
public struct Signals: Sendable {
    public enum Request {
        case stop, reload
    }

    public let file: OpenFile

    public init() throws {
        var handled = sigset_t()
        sigemptyset(&handled)
        for number in [SIGTERM, SIGINT, SIGHUP] { sigaddset(&handled, number) }
        pthread_sigmask(SIG_BLOCK, &handled, nil)
        // A closed log pipe or a file size limit is an error to live with.
        for number in [SIGPIPE, SIGXFSZ] { signal(number, SIG_IGN) }
        let descriptor = try SystemError.check("receive signals") {
            signalfd(-1, &handled, Int32(SFD_NONBLOCK | SFD_CLOEXEC))
        }
        file = OpenFile(adopting: descriptor, label: "signals")
    }

    /// Never waits.
    public func requests() -> [Request] {
        file.readAvailable().withUnsafeBytes { buffer in
            stride(from: 0, to: buffer.count, by: MemoryLayout<signalfd_siginfo>.size).map {
                buffer.loadUnaligned(fromByteOffset: $0, as: signalfd_siginfo.self).ssi_signo == SIGHUP
                    ? .reload : .stop
            }
        }
    }
}
