import ReadoutCore

/// Why a file cannot be used as a photo. Trying again does not help.
public enum PhotoError: PhrasedError, Equatable {
    case empty
    /// With the kind of file, if it is one that people mistake for a photo.
    case unsupported(Phrase?)
    case cutShort(ImageFormat)
    case damaged(ImageFormat, String)
    case fileTooLarge
    case tooManyPixels(width: Int, height: Int, limit: Int)
    case tooLong(width: Int, height: Int)

    public var phrase: Phrase {
        switch self {
        case .empty: Phrase("photo.empty")
        case .unsupported(let kind): Phrase("photo.unsupported", ["kind": kind ?? Phrase("file.unknown")])
        case .cutShort(let format): Phrase("photo.cut-short", ["format": format.description])
        case .damaged(let format, let cause): Phrase("photo.damaged", ["format": format.description, "problem": cause])
        case .fileTooLarge: Phrase("photo.file-too-large", ["megabytes": Photo.maximumBytes / 1_000_000])
        case .tooManyPixels(let width, let height, let limit):
            Phrase("photo.too-many-pixels", ["width": width, "height": height, "megapixels": limit])
        case .tooLong(let width, let height):
            Phrase(
                "photo.too-long",
                ["width": width, "height": height, "side": Photo.maximumSide, "elongation": Photo.maximumElongation])
        }
    }
}
