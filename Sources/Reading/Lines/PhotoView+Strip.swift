import Imaging
import ReadoutCore

extension PhotoView {
    /// A line's picture in its own proportions, but at least square, and at most `widest` times as wide as high.
    func strip(of line: Quad, rows: Int, widest: Double) throws -> Raster {
        try crop(line, width: Int(min(widest, max(1, line.aspect)) * Double(rows)), height: rows)
    }

    /// The green levels of that picture, column by column and from the top.
    func greenColumns(of line: Quad, rows: Int, widest: Double) throws -> [[Int]] {
        let strip = try strip(of: line, rows: rows, widest: widest)
        return (0..<strip.width).map { column in
            (0..<rows).map { Int(strip.pixels[($0 * strip.width + column) * strip.channels + 1]) }
        }
    }
}
