import CHTTP
import FoundationEssentials
import ReadoutCore

/// A body in multipart/form-data, as `curl -F` and many cameras send it.
final class Form {
    private struct Part {
        let name: String
        let fileName: String?
        var bytes = Data()
    }

    /// libmicrohttpd's working space, which must hold a part's headers.
    private static let bufferBytes = 65536
    private static let mostParts = 50

    private var parts: [Part] = []

    /// Nil for any other kind of body.
    init?(_ body: Data, on connection: Connection) throws {
        guard connection.values(.HEADER_KIND)["content-type"]?.lowercased().hasPrefix("multipart/form-data") == true
        else { return nil }
        let take: MHD_PostDataIterator = { context, _, name, fileName, _, _, bytes, offset, count in
            guard let context else { return .NO }
            let form = Unmanaged<Form>.fromOpaque(context).takeUnretainedValue()
            if offset == 0 || form.parts.isEmpty {
                form.parts.append(
                    Part(name: name.map { String(cString: $0) } ?? "", fileName: fileName.map { String(cString: $0) }))
            }
            form.parts[form.parts.count - 1].bytes.append(
                contentsOf: UnsafeRawBufferPointer(start: bytes, count: count))
            return form.parts.count <= Form.mostParts ? .YES : .NO
        }
        let (library, malformed) = (
            connection.library, Refusal("the form is damaged, or has over \(Self.mostParts) parts")
        )
        let context = Unmanaged.passUnretained(self).toOpaque()
        guard let processor = library.MHD_create_post_processor(connection.handle, Self.bufferBytes, take, context)
        else { throw malformed }
        let wasRead = body.withUnsafeBytes {
            library.MHD_post_process(processor, $0.baseAddress?.assumingMemoryBound(to: CChar.self), $0.count)
        }
        guard library.MHD_destroy_post_processor(processor) == .YES, wasRead == .YES else { throw malformed }
    }

    /// The request as if its one file were its body, and its other fields were in its address.
    func upload(to original: RequestHead) throws -> (head: RequestHead, body: Data) {
        let files = parts.filter { $0.fileName != nil && !$0.bytes.isEmpty }
        guard files.count == 1 else { throw Refusal("the form must hold exactly one file, and holds \(files.count)") }
        var head = original
        for field in parts where field.fileName == nil && head.query[field.name] == nil {
            head.query[field.name] = String(decoding: field.bytes, as: UTF8.self)
        }
        head.query["name"] = head.query["name"] ?? files[0].fileName
        return (head, files[0].bytes)
    }
}
