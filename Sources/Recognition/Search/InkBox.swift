import Imaging
import ReadoutCore

/// Finds the exact box of a line's ink, and the free room beside it.
extension AlignedPhoto {
    /// Pixels for the height of the ink.
    private static let scale = 24

    /// Corrects the tilt, top and bottom of a rough box.
    func inkBox(near rough: Quad) throws -> Quad {
        let area = rough.part(left: 0, top: -1, right: 1, bottom: 2)
        let (rows, columns) = (3 * Self.scale, max(8, Int(Double(Self.scale) * rough.width / rough.height)))
        let strokes = try crop(area, width: columns, height: rows).gradients(sigma: 0.8).map { Double(abs($0.x)) }
        func profile(slope: Double) -> [Double] {
            (0..<rows).map { row in
                (0..<columns).reduce(0) { sum, column in
                    let y = row + Int((slope * Double(column - columns / 2)).rounded())
                    return sum + strokes[min(rows - 1, max(0, y)) * columns + column]
                }
            }
        }
        // At the right slope, rows of ink and rows of background differ most. Short lines tell too little.
        let slopes = columns < 2 * Self.scale ? [0] : (-14...14).map { Double($0) / 100 }
        let contrasts = slopes.map { slope in profile(slope: slope).reduce(0) { $0 + $1 * $1 } * (1 - 0.2 * abs(slope))
        }
        let slope = zip(slopes, contrasts).max { $0.1 < $1.1 }?.0 ?? 0

        let ink = profile(slope: slope)
        let (usual, least) = (ink[Self.scale..<2 * Self.scale].sorted()[Self.scale * 2 / 3], ink.min() ?? 0)
        // The run of rows that gains most over a threshold bridges the waist of a segment digit, but no line gap.
        func reach(_ rows: some Sequence<Int>) -> Int {
            var (best, gain, edge) = (0.0, 0.0, ink.count / 2)
            for row in rows {
                gain += min(1, (ink[row] - least) / max(1e-6, usual - least)) - 0.45
                if gain > best { (best, edge) = (gain, row) }
                if gain < best - 0.7 { break }
            }
            return edge
        }
        let (top, bottom) = (reach((0..<rows / 2).reversed()), reach(rows / 2..<rows) + 1)
        guard (Self.scale / 2...Self.scale * 7 / 4).contains(bottom - top) else { return rough }
        let frame = Homography(from: Quad(left: 0, top: 0, right: Double(columns), bottom: Double(rows)), to: area)
        return Quad(left: 0, top: Double(top), right: Double(columns), bottom: Double(bottom)).map { corner in
            let (across, down) = (corner.x - Double(columns) / 2, corner.y - Double(top + bottom) / 2)
            return frame(Point(x: corner.x - slope * down, y: corner.y + slope * across))
        }
    }

    /// How far the background stays plain on each side of the ink, in its heights, up to `limit`.
    func room(beside ink: Quad, limit: Double) throws -> (left: Double, right: Double) {
        let (aspect, side) = (ink.width / ink.height, Int(limit * Double(Self.scale)))
        let columns = Int(aspect * Double(Self.scale)) + 2 * side
        let area = ink.part(left: -limit / aspect, top: 0, right: 1 + limit / aspect, bottom: 1)
        let gradients = try crop(area, width: columns, height: Self.scale).gradients(sigma: 1)
        let strokes = (0..<columns).map { column in
            (0..<Self.scale).reduce(0) { $0 + abs(gradients[$1 * columns + column].x) }
        }
        let threshold = 0.4 * (strokes[side..<columns - side].max() ?? 0)
        // The outermost strokes of the ink itself may reach a little beyond its box.
        let own = Self.scale / 5
        func free(_ outwards: some Sequence<Float>) -> Double {
            Double(own + outwards.dropFirst(own).prefix { $0 < threshold }.count) / Double(Self.scale)
        }
        return (free(strokes[..<side].reversed()), free(strokes[(columns - side)...]))
    }
}
