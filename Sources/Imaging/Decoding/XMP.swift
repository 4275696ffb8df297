import CCodecs

/// The XMP metadata of a file, where editors and some apps keep the capture time instead of in EXIF.
struct XMP {
    /// The dates come early in a packet; what follows them can be megabytes of editing history.
    private static let searchedBytes = 256_000
    /// The surest first. The dates of changes are not among them.
    private static let timeProperties = ["DateTimeOriginal", "DateCreated", "CreateDate", "DateTimeDigitized"]

    private let packet: String

    /// Every format stores the packet as plain text, so that it can be found without knowing the format.
    init?(in file: UnsafeRawBufferPointer) {
        guard let start = Self.find("<rdf:RDF", in: file) else { return nil }
        let rest = UnsafeRawBufferPointer(rebasing: file[start...].prefix(Self.searchedBytes))
        packet = String(decoding: rest.prefix(Self.find("</rdf:RDF>", in: rest) ?? rest.count), as: UTF8.self)
    }

    var times: [ExifTime] {
        // A property is written as an attribute or as an element.
        let found = packet.matches(of: /(?:exif|photoshop|xmp|xap):(\w{1,20})\s*(?:=\s*["']|>)\s*([0-9][^"'<]{7,40})/)
        return Self.timeProperties.compactMap { property in
            found.first { $0.1 == property }.map { ExifTime(local: String($0.2), offset: nil) }
        }
    }

    private static func find(_ text: String, in bytes: UnsafeRawBufferPointer) -> Int? {
        let place = codec_find(bytes.start, bytes.count, text)
        return place < 0 ? nil : place
    }
}
