import CQRCode
import Glibc

/// Finding the codes in which makers print serials.
public enum Barcode {
    /// The texts of all codes in the image. Bars are found only if they run along it or across it.
    public static func texts(in image: Raster) throws -> [String] {
        let grey = try image.grey()
        guard let texts = barcodes_read(grey.pixels, Int32(grey.width), Int32(grey.height)) else { return [] }
        defer { free(texts) }
        return String(cString: texts).split(separator: "\n").map(String.init)
    }
}
