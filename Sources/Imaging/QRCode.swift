import CQRCode
import Glibc

/// Making and finding QR codes.
public enum QRCode {
    /// How much of a code may be lost. The raw values are ZXing's levels.
    public enum Correction: Int32, Sendable {
        /// QR's M, which the formats for payments prescribe.
        case medium = 4
        /// QR's Q, which survives a quarter of a label being dirty.
        case quartile = 6
    }

    /// The texts of all QR codes on the photo.
    public static func texts(in photo: Photo) throws -> [String] {
        // Some 2,000 pixels along the longer side resolve a label that is a twentieth as wide as the photo.
        let raster = try photo.storedGrey(reduction: max(photo.width, photo.height) / 2000).image
        guard let texts = qr_read(raster.pixels, Int32(raster.width), Int32(raster.height)) else { return [] }
        defer { free(texts) }
        return String(cString: texts).split(separator: "\n").map(String.init)
    }

    /// Rows of modules, true for dark, without the quiet margin. Empty if the text does not fit.
    public static func modules(for text: String, correction: Correction = .quartile) -> [[Bool]] {
        var modules = [UInt8](repeating: 0, count: Int(qr_maximum_side * qr_maximum_side))
        let side = Int(qr_write(text, correction.rawValue, &modules))
        return (0..<side).map { row in modules[row * side..<(row + 1) * side].map { $0 != 0 } }
    }
}
