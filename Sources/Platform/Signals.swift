import Glibc
import Synchronization

/// Turns the signals that steer a daemon into something to read, and holds it to a deadline once it is told to stop.
/// Make it before any thread, so that all inherit it.
public final class Signals: Sendable {
    /// What a signal asks of the daemon.
    public enum Request: Sendable {
        case stop, reload
    }

    /// How long the last words may take: whoever reads the log may be stuck too.
    private static let farewellSeconds: UInt32 = 2

    private let mailbox: Mailbox<Request>
    private let stopSeconds: Atomic<Int>

    /// A thread of its own listens, so that the deadline holds whatever the others are stuck in.
    public init(stopSeconds: Int) throws {
        self.stopSeconds = Atomic(stopSeconds)
        mailbox = try Mailbox()
        var handled = Self.handled
        pthread_sigmask(SIG_BLOCK, &handled, nil)
        // A closed log pipe or a file size limit is an error to live with.
        for number in [SIGPIPE, SIGXFSZ] { signal(number, SIG_IGN) }
        var thread = pthread_t()
        let code = pthread_create(
            &thread, nil,
            { context in
                if let context { Unmanaged<Signals>.fromOpaque(context).takeRetainedValue().listen() }
                return nil
            }, Unmanaged.passRetained(self).toOpaque())
        guard code == 0 else { throw SystemError(code: code, action: "receive signals") }
    }

    /// Readable when `requests` has some.
    public var file: OpenFile { mailbox.file }

    /// Never waits.
    public func requests() -> [Request] { mailbox.collect() }

    /// How long after a request to stop the process is ended.
    public func allow(stopSeconds: Int) { self.stopSeconds.store(stopSeconds, ordering: .relaxed) }

    private static var handled: sigset_t {
        var handled = sigset_t()
        sigemptyset(&handled)
        sigaddset(&handled, SIGTERM)
        sigaddset(&handled, SIGINT)
        sigaddset(&handled, SIGHUP)
        return handled
    }

    private func listen() {
        var (handled, number) = (Self.handled, Int32(0))
        while sigwait(&handled, &number) == 0, number == SIGHUP { mailbox.post(.reload) }
        mailbox.post(.stop)
        let seconds = stopSeconds.load(ordering: .relaxed)
        var left = timespec(tv_sec: seconds, tv_nsec: 0)
        while case var wanted = left, nanosleep(&wanted, &left) != 0 {}
        alarm(Self.farewellSeconds)
        Log.error("the work in hand was not done \(seconds) s after the request to stop; the next start takes it up")
        ChildProcess.exitKillingAll(status: 1)
    }
}
