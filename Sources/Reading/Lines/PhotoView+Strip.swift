import Imaging
import ReadoutCore

extension PhotoView {
    /// A line's picture in its own proportions, but at least square, and at most `widest` times as wide as high.
    func strip(of line: Quad, rows: Int, widest: Double) throws -> Raster {
        try crop(line, width: Int(min(widest, max(1, line.aspect)) * Double(rows)), height: rows)
    }
}
