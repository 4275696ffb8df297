import FoundationEssentials
import Glibc
import ReadoutCore

/// A body in multipart/form-data (RFC 7578), as `curl -F` and many cameras send it. libmicrohttpd has a parser too, but
/// it refuses valid forms, such as those with unquoted names.
struct Form {
    private struct Part {
        let name: String
        let fileName: String?
        /// A file need not have a name, if its type shows what it is.
        let isFile: Bool
        let bytes: Data
    }

    private static let mostParts = 50
    private static let mostHeaderBytes = 16384
    /// RFC 2046 allows 70 characters.
    private static let longestBoundary = 200
    private static let lineEnd = Data("\r\n".utf8)
    private static let damaged = Refusal(cause: "damaged-form", ["most": mostParts])

    private var parts: [Part] = []

    /// Nil for any other kind of body.
    init?(_ body: Data, contentType: String?) throws {
        let type = HeaderValue(contentType ?? "")
        guard type.main == "multipart/form-data" else { return nil }
        guard let boundary = type["boundary"], (1...Self.longestBoundary).contains(boundary.utf8.count) else {
            throw Refusal(cause: "form-without-boundary")
        }
        let delimiter = Self.lineEnd + Data("--\(boundary)".utf8)
        // The first delimiter need not follow a line end.
        let opening = delimiter.dropFirst(Self.lineEnd.count)
        var rest =
            body.starts(with: opening) ? body.dropFirst(opening.count) : try Self.split(body, at: delimiter).after
        while !rest.starts(with: "--".utf8) {
            guard parts.count < Self.mostParts else { throw Self.damaged }
            let (part, after) = try Self.split(rest, at: delimiter)
            parts.append(try Self.part(from: part))
            rest = after
        }
    }

    /// The request as if its one file were its body, and its other fields were in its address.
    func upload(to original: RequestHead) throws -> (head: RequestHead, body: Data) {
        let files = parts.filter { $0.isFile && !$0.bytes.isEmpty }
        guard files.count == 1 else { throw Refusal(cause: "form-needs-one-file", ["count": files.count]) }
        var head = original
        for field in parts where !field.isFile && head.query[field.name] == nil {
            head.query[field.name] = String(decoding: field.bytes, as: UTF8.self)
        }
        head.query["name"] = head.query["name"] ?? files[0].fileName
        return (head, files[0].bytes)
    }

    /// `bytes` begin with the rest of the delimiter's line.
    private static func part(from bytes: Data) throws -> Part {
        let (head, content) = try split(bytes, at: lineEnd + lineEnd)
        guard head.count <= mostHeaderBytes else { throw damaged }
        let unfolded = String(decoding: head, as: UTF8.self).replacing(/\r\n[ \t]/, with: " ")
        var headers: [String: HeaderValue] = [:]
        for line in unfolded.split(separator: "\r\n") {
            guard let colon = line.firstIndex(of: ":") else { continue }
            headers[line[..<colon].trimmed.lowercased()] = HeaderValue(String(line[colon...].dropFirst()))
        }
        let disposition = headers["content-disposition"]
        let type = headers["content-type"]?.main ?? ""
        let isEncoded = headers["content-transfer-encoding"]?.main == "base64"
        guard let decoded = isEncoded ? Data(base64Encoded: content, options: .ignoreUnknownCharacters) : Data(content)
        else { throw damaged }
        let fileName = disposition?["filename"]
        return Part(
            name: disposition?["name"] ?? "", fileName: fileName,
            isFile: fileName != nil || type.hasPrefix("image/") || type == "application/octet-stream", bytes: decoded)
    }

    /// At the first `separator`, which must be there.
    private static func split(_ bytes: Data, at separator: Data) throws -> (before: Data, after: Data) {
        let wanted = [UInt8](separator)
        let offset: Int? = bytes.withUnsafeBytes { buffer in
            guard let start = buffer.baseAddress else { return nil }
            var offset = 0
            while offset + wanted.count <= buffer.count,
                let found = memchr(start + offset, Int32(wanted[0]), buffer.count - wanted.count + 1 - offset)
            {
                offset = UnsafeRawPointer(found) - start
                if memcmp(found, wanted, wanted.count) == 0 { return offset }
                offset += 1
            }
            return nil
        }
        guard let offset else { throw damaged }
        return (bytes.prefix(offset), bytes.dropFirst(offset + separator.count))
    }
}
