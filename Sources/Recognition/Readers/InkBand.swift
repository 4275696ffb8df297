import Imaging
import ReadoutCore

extension AlignedPhoto {
    /// Print is often small in the box drawn round it. This gives the band of the region that it takes up, with the
    /// margins that the readers expect.
    func inkBand(of region: Quad) throws -> Quad {
        let rows = 40
        let columns = Int(min(30, max(1, region.width / region.height)) * Double(rows))
        let gradients = try crop(region, width: columns, height: rows).gradients(sigma: 0.8)
        // Upright strokes mark the rows with print; the sides of a box mark all rows alike.
        let strokes = (0..<rows).map { row in
            gradients[row * columns..<(row + 1) * columns].reduce(0) { $0 + $1.x * $1.x }
        }
        guard let least = strokes.min(), let most = strokes.max(), most > 2 * least else { return region }
        let isInked = strokes.map { $0 - least > 0.12 * (most - least) }
        guard let first = isInked.firstIndex(of: true), let last = isInked.lastIndex(of: true) else { return region }
        let (middle, ink) = (Double(first + last + 1) / Double(2 * rows), Double(last + 1 - first) / Double(rows))
        let height = max(0.35, ink / 0.65)
        return height < 0.9
            ? region.part(left: 0, top: middle - height / 2, right: 1, bottom: middle + height / 2) : region
    }
}
