import CExpat
import Glibc
import ReadoutCore

/// Goes through an XML file in an archive, with Expat.
final class XMLPart {
    /// Names come without their prefix, which each program chooses freely.
    enum Event {
        case start(String, attributes: [String: String])
        case text(String)
        case end(String)
    }

    /// Workbooks nest a dozen deep. Expat keeps every open element in memory.
    private static let deepestNesting = 200

    private var events: [Event] = []
    private var depth = 0
    private var isUnfit = false

    private init() {}

    static func read(_ name: String, in archive: ZipArchive, handle: (Event) throws -> Void) throws {
        let (part, parser) = (XMLPart(), XML_ParserCreate(nil))
        defer { withExtendedLifetime(part) { XML_ParserFree(parser) } }
        XML_SetUserData(parser, Unmanaged.passUnretained(part).toOpaque())
        XML_SetStartElementHandler(parser) { XMLPart.from($0)?.start($1, attributes: $2) }
        XML_SetEndElementHandler(parser) { XMLPart.from($0)?.end($1) }
        XML_SetCharacterDataHandler(parser) { context, text, count in
            let bytes = UnsafeRawBufferPointer(start: text, count: Int(count))
            XMLPart.from(context)?.events.append(.text(String(decoding: bytes, as: UTF8.self)))
        }
        // No spreadsheet writes a document type, and its entities could grow past the limit on size.
        XML_SetStartDoctypeDeclHandler(parser) { context, _, _, _, _ in XMLPart.from(context)?.isUnfit = true }
        func parse(_ piece: ArraySlice<CChar>) throws {
            let status = XML_Parse(parser, Array(piece), Int32(piece.count), piece.isEmpty ? 1 : 0)
            guard status == XML_STATUS_OK, !part.isUnfit else { throw ZipArchive.damage }
            try part.events.forEach(handle)
            part.events.removeAll(keepingCapacity: true)
        }
        try archive.unpack(name, to: parse)
        try parse([])
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> XMLPart? {
        context.map { Unmanaged<XMLPart>.fromOpaque($0).takeUnretainedValue() }
    }

    private static func localName(_ name: UnsafePointer<CChar>) -> String {
        String(cString: strchr(name, Int32(UInt8(ascii: ":"))).map { UnsafePointer($0) + 1 } ?? name)
    }

    /// `pairs` holds names and values in turn, up to a nil.
    private func start(_ name: UnsafePointer<CChar>?, attributes pairs: UnsafeMutablePointer<UnsafePointer<CChar>?>?) {
        guard let name, var pair = pairs else { return }
        depth += 1
        if depth > Self.deepestNesting { isUnfit = true }
        var attributes: [String: String] = [:]
        while let key = pair[0], let value = pair[1] {
            attributes[Self.localName(key)] = String(cString: value)
            pair += 2
        }
        events.append(.start(Self.localName(name), attributes: attributes))
    }

    private func end(_ name: UnsafePointer<CChar>?) {
        depth -= 1
        if let name { events.append(.end(Self.localName(name))) }
    }
}
