import CHTTP
import FoundationEssentials
import Glibc
import Operations
import Platform
import ReadoutCore
import Synchronization

/// Serves HTTP on threads of its own. A request is judged by its headers before any of its body is read.
final class HTTPServer: @unchecked Sendable {
    enum Admission {
        case answer(Response)
        /// Takes the body, and then answers.
        case proceed((Data) -> Response)
    }

    /// A request whose body is on its way.
    private final class Exchange {
        let reserved: Int
        let respond: (Data) -> Response
        var body = Data()

        init(reserved: Int, respond: @escaping (Data) -> Response) {
            (self.reserved, self.respond) = (reserved, respond)
        }
    }

    static let mostConnections = 64
    /// For the bodies of all requests together.
    private static let memoryBudget = 450_000_000

    private let library: HTTPLibrary
    private let admit: @Sendable (RequestHead) -> Admission
    private let reserved = Mutex(0)
    /// Set before any other thread knows this object.
    private var daemon: OpaquePointer?

    init(_ settings: Settings.Web, admit: @escaping @Sendable (RequestHead) -> Admission) throws {
        var library = HTTPLibrary()
        if let problem = http_bind(&library) { throw Refusal(String(cString: problem)) }
        (self.library, self.admit) = (library, admit)
        var options = HTTPOptions()
        (options.port, options.connections) = (Int32(settings.port), UInt32(Self.mostConnections))
        options.idle_seconds = UInt32(settings.idleSeconds)
        options.context = Unmanaged.passUnretained(self).toOpaque()
        options.handle = { context, connection, path, method, _, data, count, state in
            guard let context, let path, let method, let count, let state else { return .NO }
            let server = Unmanaged<HTTPServer>.fromOpaque(context).takeUnretainedValue()
            guard let known = state.pointee else {
                return server.begin(String(cString: method), String(cString: path), on: connection, keeping: state)
            }
            let exchange = Unmanaged<Exchange>.fromOpaque(known).takeUnretainedValue()
            guard let data, count.pointee > 0 else {
                return server.send(exchange.respond(exchange.body), on: connection)
            }
            exchange.body.append(contentsOf: UnsafeRawBufferPointer(start: data, count: count.pointee))
            count.pointee = 0
            return .YES
        }
        options.complete = { context, _, state, _ in
            guard let context, let known = state?.pointee else { return }
            let exchange = Unmanaged<Exchange>.fromOpaque(known).takeRetainedValue()
            Unmanaged<HTTPServer>.fromOpaque(context).takeUnretainedValue().reserved.withLock {
                $0 -= exchange.reserved
            }
            state?.pointee = nil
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

    private func begin(
        _ method: String, _ path: String, on connection: OpaquePointer?,
        keeping state: UnsafeMutablePointer<UnsafeMutableRawPointer?>
    ) -> MHD_Result {
        let head = RequestHead(
            method: method, path: path, headers: values(.HEADER_KIND, of: connection),
            query: values(.GET_ARGUMENT_KIND, of: connection),
            cookies: values(.COOKIE_KIND, of: connection))
        switch admit(head) {
        case .answer(let response):
            return send(response, on: connection)
        case .proceed(let respond):
            let fits = reserved.withLock { total in
                guard total + head.bodyLength <= Self.memoryBudget else { return false }
                total += head.bodyLength
                return true
            }
            guard fits else {
                return send(Response(Failure(.busy, "too much is being sent at once; try again")), on: connection)
            }
            state.pointee = Unmanaged.passRetained(Exchange(reserved: head.bodyLength, respond: respond)).toOpaque()
            return .YES
        }
    }

    /// By their names in lower case.
    private func values(_ kind: MHD_ValueKind, of connection: OpaquePointer?) -> [String: String] {
        var found: [String: String] = [:]
        withUnsafeMutablePointer(to: &found) { found in
            _ = library.MHD_get_connection_values(
                connection, kind,
                { found, _, key, value in
                    guard let found, let key else { return .YES }
                    found.assumingMemoryBound(to: [String: String].self).pointee[String(cString: key).lowercased()] =
                        value.map { String(cString: $0) } ?? ""
                    return .YES
                }, found)
        }
        return found
    }

    private func send(_ response: Response, on connection: OpaquePointer?) -> MHD_Result {
        let made = response.body.withUnsafeBytes {
            library.MHD_create_response_from_buffer(
                $0.count, UnsafeMutableRawPointer(mutating: $0.baseAddress), .RESPMEM_MUST_COPY)
        }
        guard let made else { return .NO }
        defer { library.MHD_destroy_response(made) }
        for (name, value) in response.headers { _ = library.MHD_add_response_header(made, name, value) }
        return library.MHD_queue_response(connection, UInt32(response.status), made)
    }
}
