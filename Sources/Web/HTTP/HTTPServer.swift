import CHTTP
import FoundationEssentials
import Glibc
import Operations
import Platform
import ReadoutCore
import Synchronization

/// Serves HTTP on threads of its own. A request is judged by its headers before any of its body is read.
final class HTTPServer: @unchecked Sendable {
    typealias Responder = (_ body: Data) -> Response

    enum Reception {
        case answer(Response)
        /// Takes the body, and then answers. `isSigned` says that the request has a valid token.
        case proceed(isSigned: Bool, Responder)
    }

    /// A request whose body is on its way.
    private final class Exchange {
        let reserved: Int
        let isSigned: Bool
        let respond: Responder
        var body = Data()

        init(reserved: Int, isSigned: Bool, respond: @escaping Responder) {
            (self.reserved, self.isSigned, self.respond) = (reserved, isSigned, respond)
        }
    }

    static let mostConnections = 64
    /// The library's own limit. It also counts connections that have lost their seat and are still being closed.
    private static let mostSockets = 4 * mostConnections
    /// For the bodies of all requests together.
    private static let memoryBudget = 450_000_000

    private let library: HTTPLibrary
    private let admit: @Sendable (RequestHead) -> Reception
    private let reserved = Mutex(0)
    private let seats = Mutex(Seats(capacity: HTTPServer.mostConnections))
    /// Set before any other thread knows this object.
    private var daemon: OpaquePointer?

    init(_ settings: Settings.Web, admit: @escaping @Sendable (RequestHead) -> Reception) throws {
        var library = HTTPLibrary()
        if let problem = http_bind(&library) { throw Refusal(verbatim: String(cString: problem)) }
        (self.library, self.admit) = (library, admit)
        var options = HTTPOptions()
        (options.port, options.connections) = (Int32(settings.port), UInt32(Self.mostSockets))
        options.idle_seconds = UInt32(settings.idleSeconds)
        options.context = Unmanaged.passUnretained(self).toOpaque()
        options.handle = { context, handle, path, method, _, data, count, state in
            guard let server = HTTPServer.from(context), let path, let method, let count, let state else { return .NO }
            let connection = Connection(library: server.library, handle: handle)
            guard let known = state.pointee else {
                let head = connection.head(method: String(cString: method), path: String(cString: path))
                return server.begin(head, on: connection, keeping: state)
            }
            let exchange = Unmanaged<Exchange>.fromOpaque(known).takeUnretainedValue()
            guard let data, count.pointee > 0 else {
                return connection.send(exchange.respond(exchange.body))
            }
            exchange.body.append(contentsOf: UnsafeRawBufferPointer(start: data, count: count.pointee))
            count.pointee = 0
            return .YES
        }
        options.complete = { context, handle, state, _ in
            guard let server = HTTPServer.from(context), let known = state?.pointee else { return }
            let exchange = Unmanaged<Exchange>.fromOpaque(known).takeRetainedValue()
            server.end(exchange, on: Connection(library: server.library, handle: handle))
            state?.pointee = nil
        }
        options.notify = { context, handle, _, event in
            guard let server = HTTPServer.from(context) else { return }
            let connection = Connection(library: server.library, handle: handle)
            if event == http_connection_started {
                server.seat(connection)
            } else {
                server.seats.withLock { $0.release(connection.socket) }
            }
        }
        daemon = try settings.address.withCString { address in
            options.address = address
            guard let started = http_start(library, options) else {
                throw SystemError(code: errno, action: "listen on \(settings.authority(port: settings.port))")
            }
            return started
        }
    }

    var port: Int { Int(http_port(library, daemon)) }

    /// Closes every connection, and returns when the requests in hand are done.
    func stop() { library.MHD_stop_daemon(daemon) }

    private static func from(_ context: UnsafeMutableRawPointer?) -> HTTPServer? {
        context.map { Unmanaged<HTTPServer>.fromOpaque($0).takeUnretainedValue() }
    }

    private func seat(_ connection: Connection) {
        seats.withLock { seats in
            // A socket is released under this lock before it is closed, so its number cannot be another's yet.
            if let leaving = seats.admit(connection.socket, from: connection.address) {
                shutdown(leaving, Int32(SHUT_RDWR))
            }
        }
    }

    private func begin(
        _ head: RequestHead, on connection: Connection, keeping state: UnsafeMutablePointer<UnsafeMutableRawPointer?>
    ) -> MHD_Result {
        switch admit(head) {
        case .answer(let response):
            return connection.send(response)
        case .proceed(let isSigned, let respond):
            let fits = reserved.withLock { total in
                guard total + head.bodyLength <= Self.memoryBudget else { return false }
                total += head.bodyLength
                return true
            }
            guard fits else {
                return connection.send(Response(Failure(.busy, Phrase("failure.busy"))))
            }
            if isSigned { seats.withLock { $0.mark(connection.socket, isSigned: true) } }
            let exchange = Exchange(reserved: head.bodyLength, isSigned: isSigned, respond: respond)
            state.pointee = Unmanaged.passRetained(exchange).toOpaque()
            return .YES
        }
    }

    private func end(_ exchange: Exchange, on connection: Connection) {
        reserved.withLock { $0 -= exchange.reserved }
        if exchange.isSigned { seats.withLock { $0.mark(connection.socket, isSigned: false) } }
    }
}
