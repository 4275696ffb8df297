import Imaging
import ReadoutCore

extension AlignedPhoto {
    /// The height of a band, and the width of the cells that it is judged in, in pixels.
    private static let (bandRows, cellWidth) = (10, 5)

    /// The level bands of one height that may hold a line of characters: they have more upright strokes than the
    /// rows just above and below. It spares the networks most of a photo.
    func bands(in area: Quad, height: Double) throws -> [Quad] {
        let (tall, step) = (Self.bandRows, height / Double(Self.bandRows))
        let (cells, rows) = (Int(area.width / step) / Self.cellWidth + 1, Int(area.height / step) + tall)
        let frame = Homography(scale: step, shift: area.topLeft - Point(x: 0, y: height / 2))
        let gradients = try photo.sample(frame.then(mapping), width: cells * Self.cellWidth, height: rows, inGrey: true)
            .gradients(sigma: 0.6)
        // For each row that a band may start at, in half heights, the cells where it looks like a line.
        var promising = [[Int]](repeating: [], count: 2 * rows / tall + 2)
        for cell in 0..<cells {
            let columns = max(0, cell - 1) * Self.cellWidth..<min(cells, cell + 3) * Self.cellWidth
            var sums: [Float] = [0]
            for row in 0..<rows {
                let strokes = columns.reduce(0) { $0 + abs(gradients[row * cells * Self.cellWidth + $1].x) }
                sums.append(sums[row] + strokes / Float(columns.count))
            }
            let gains = (0..<rows).map { top -> Float in
                guard top >= 3, top + tall + 3 <= rows else { return 0 }
                let inside = (sums[top + tall] - sums[top]) / Float(tall)
                let (above, below) = (sums[top - 1] - sums[top - 3], sums[top + tall + 3] - sums[top + tall + 1])
                return inside - 1.5 * (above + below) / 4 - 0.5
            }
            for top in gains.indices
            where gains[top] > 0 && gains[top] == gains[max(0, top - 3)...min(rows - 1, top + 3)].max() {
                for start in [2 * top / tall, 2 * top / tall + 1] { promising[start].append(cell) }
            }
        }
        return promising.enumerated().flatMap { start, found in
            let breaks = found.indices.filter { $0 == 0 || found[$0] - found[$0 - 1] > 10 }
            return zip(breaks, breaks.dropFirst() + [found.count]).filter { $1 - $0 > 2 }.map { first, end in
                frame(
                    Quad(
                        left: Double(max(0, found[first] - 5) * Self.cellWidth), top: Double(start * tall / 2),
                        right: Double(min(cells, found[end - 1] + 7) * Self.cellWidth),
                        bottom: Double(start * tall / 2 + tall)))
            }
        }
    }
}
