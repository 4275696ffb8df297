import FoundationEssentials
import ReadoutCore

/// The raw value is the usual extension.
public enum ImageFormat: String, Sendable, CustomStringConvertible {
    case jpeg = "jpg"
    case png, webp, tiff, heic

    public init(recognizing bytes: Data) throws {
        guard !bytes.isEmpty else { throw PhotoError.empty }
        func has(_ signature: String, at offset: Int = 0) -> Bool {
            bytes.dropFirst(offset).starts(with: signature.unicodeScalars.map { UInt8($0.value) })
        }
        if has("\u{ff}\u{d8}\u{ff}") {
            self = .jpeg
        } else if has("\u{89}PNG\r\n\u{1a}\n") {
            self = .png
        } else if has("RIFF"), has("WEBP", at: 8) {
            self = .webp
        } else if ["II*\0", "MM\0*", "II+\0", "MM\0+"].contains(where: { has($0) }) {
            self = .tiff
        } else if ["heic", "heix", "heim", "heis", "hevc", "mif1", "msf1"].contains(where: { has("ftyp" + $0, at: 4) })
        {
            self = .heic
        } else {
            throw PhotoError.unsupported(Self.strangers.first { has($0.signature, at: $0.offset) }?.kind)
        }
    }

    public var description: String { self == .jpeg ? "JPEG" : self == .webp ? "WebP" : rawValue.uppercased() }

    var codec: any Codec {
        switch self {
        case .jpeg: JPEGCodec()
        case .png: PNGCodec()
        case .webp: WebPCodec()
        case .tiff: TIFFCodec()
        case .heic: HEICCodec()
        }
    }

    private static let strangers: [(signature: String, offset: Int, kind: Phrase)] = [
        ("%PDF", 0, Phrase("file.pdf")), ("ftypavi", 4, Phrase("file.avif")), ("ftyp", 4, Phrase("file.mp4")),
        ("moov", 4, Phrase("file.quicktime")), ("AVI ", 8, Phrase("file.avi")),
        ("\u{1a}\u{45}\u{df}\u{a3}", 0, Phrase("file.matroska")), ("GIF8", 0, Phrase("file.gif")),
        ("BM", 0, Phrase("file.bmp")), ("PK\u{3}\u{4}", 0, Phrase("file.zip")),
    ]
}
