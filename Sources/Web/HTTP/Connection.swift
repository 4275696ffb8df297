import CHTTP
import FoundationEssentials
import Glibc
import Platform

/// One caller's connection, valid while libmicrohttpd calls back about it.
struct Connection {
    /// A streamed body with the connection that it goes to.
    private final class Outflow {
        let stream: BodyStream
        let socket: Int32

        init(_ stream: BodyStream, socket: Int32) { (self.stream, self.socket) = (stream, socket) }

        /// Returns the number of bytes, or libmicrohttpd's sign for the end or for a failure.
        func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
            do {
                let bytes = try stream.take(upTo: buffer.count)
                buffer.copyBytes(from: bytes)
                return bytes.isEmpty ? http_end_of_stream : bytes.count
            } catch {
                Log.error("serving the page: an answer was broken off: \(error)")
                http_reset(socket)
                return http_end_with_error
            }
        }
    }

    private static let streamBlockBytes = 65536

    let library: HTTPLibrary
    let handle: OpaquePointer?

    var socket: Int32 { http_socket(library, handle) }

    /// The caller's, without the port.
    var address: String {
        var text = [CChar](repeating: 0, count: Int(NI_MAXHOST))
        http_address(library, handle, &text, UInt32(text.count))
        return FilePath(cString: text).text
    }

    func head(method: String, path: String) -> RequestHead {
        RequestHead(
            method: method, path: path, headers: values(.HEADER_KIND), query: values(.GET_ARGUMENT_KIND),
            cookies: values(.COOKIE_KIND))
    }

    func send(_ response: Response) -> MHD_Result {
        let made: OpaquePointer?
        switch response.body {
        case .whole(let bytes):
            made = bytes.withUnsafeBytes {
                library.MHD_create_response_from_buffer(
                    $0.count, UnsafeMutableRawPointer(mutating: $0.baseAddress), .RESPMEM_MUST_COPY)
            }
        case .streamed(let stream):
            // Until the headers are out, a failure can still be answered with its cause.
            do { try stream.prepare() } catch { return send(Response(error)) }
            made = makeResponse(from: Outflow(stream, socket: socket))
        }
        guard let made else { return .NO }
        defer { library.MHD_destroy_response(made) }
        for (name, value) in response.headers { _ = library.MHD_add_response_header(made, name, value) }
        return library.MHD_queue_response(handle, UInt32(response.status), made)
    }

    private func makeResponse(from outflow: Outflow) -> OpaquePointer? {
        let kept = Unmanaged.passRetained(outflow)
        let made = library.MHD_create_response_from_callback(
            http_size_unknown, Self.streamBlockBytes,
            { context, _, buffer, capacity in
                guard let context else { return http_end_with_error }
                let outflow = Unmanaged<Outflow>.fromOpaque(context).takeUnretainedValue()
                return outflow.fill(UnsafeMutableRawBufferPointer(start: buffer, count: capacity))
            }, kept.toOpaque(),
            { context in
                if let context { Unmanaged<Outflow>.fromOpaque(context).release() }
            })
        if made == nil { kept.release() }
        return made
    }

    /// By their names in lower case.
    func values(_ kind: MHD_ValueKind) -> [String: String] {
        var found: [String: String] = [:]
        withUnsafeMutablePointer(to: &found) { found in
            _ = library.MHD_get_connection_values(
                handle, kind,
                { found, _, key, value in
                    guard let found, let key else { return .YES }
                    found.assumingMemoryBound(to: [String: String].self).pointee[String(cString: key).lowercased()] =
                        value.map { String(cString: $0) } ?? ""
                    return .YES
                }, found)
        }
        return found
    }
}
