/// Why a file cannot be used as a photo. Trying again does not help.
public enum PhotoError: Error, Equatable, CustomStringConvertible {
    case empty
    /// With the kind of file, if it is one that people mistake for a photo.
    case unsupported(String?)
    case cutShort(ImageFormat)
    case damaged(ImageFormat, String)
    case fileTooLarge
    case tooManyPixels(width: Int, height: Int, limit: Int)
    case tooLong(width: Int, height: Int)

    public var description: String {
        switch self {
        case .empty: "the file is empty"
        case .unsupported(let kind):
            "\(kind.map { "this is \($0)" } ?? "this is not an image"); readout reads JPEG, PNG, WebP, TIFF and HEIC"
        case .cutShort(let format): "the \(format) file is cut short; copy it again"
        case .damaged(let format, let cause): "the \(format) file cannot be decoded: \(cause)"
        case .fileTooLarge: "the file is larger than the limit of \(Photo.maximumBytes / 1_000_000) MB"
        case .tooManyPixels(let width, let height, let limit):
            "the image has \(width) × \(height) pixels, more than the limit of \(limit) megapixels"
        case .tooLong(let width, let height):
            "the image has \(width) × \(height) pixels; the limit for a side is \(Photo.maximumSide) pixels, and "
                + "\(Photo.maximumElongation) times the other side. Crop it to the device"
        }
    }
}
