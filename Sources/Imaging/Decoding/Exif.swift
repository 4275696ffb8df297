import CCodecs

/// When the camera says it took a photo, as it wrote it.
public struct ExifTime: Equatable, Sendable {
    /// Such as `2021:04:11 15:47:53`.
    public let local: String
    /// Such as `-05:00`.
    public let offset: String?
}

struct Exif: Sendable {
    static let signature = Array("Exif\0\0".utf8)

    var orientation = 1
    var time: ExifTime?
}

extension Exif {
    /// Takes the block with or without its signature.
    init(block: some Collection<UInt8>) {
        self.init()
        let bytes = (block.starts(with: Self.signature) ? [] : Self.signature) + block
        guard let data = exif_data_new() else { return }
        defer { exif_data_unref(data) }
        exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION)
        exif_data_load_data(data, bytes, UInt32(clamping: bytes.count))
        let (image, _, photo, _, _) = data.pointee.ifd
        if let entry = exif_content_get_entry(image, EXIF_TAG_ORIENTATION)?.pointee, entry.size >= 2 {
            let order = exif_data_get_byte_order(data)
            orientation =
                entry.size == 4 ? Int(exif_get_long(entry.data, order)) : Int(exif_get_short(entry.data, order))
        }
        func text(_ tag: ExifTag) -> String? {
            // Some programs put the photo's tags among the image's.
            guard let entry = (exif_content_get_entry(photo, tag) ?? exif_content_get_entry(image, tag))?.pointee
            else { return nil }
            let characters = UnsafeBufferPointer(start: entry.data, count: Int(entry.size))
            return String(decoding: characters.prefix { $0 != 0 }, as: UTF8.self)
        }
        time =
            text(EXIF_TAG_DATE_TIME_ORIGINAL).map { ExifTime(local: $0, offset: text(EXIF_TAG_OFFSET_TIME_ORIGINAL)) }
            ?? text(EXIF_TAG_DATE_TIME_DIGITIZED).map {
                ExifTime(local: $0, offset: text(EXIF_TAG_OFFSET_TIME_DIGITIZED))
            }
    }
}
