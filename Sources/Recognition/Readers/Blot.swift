import Imaging
import ReadoutCore

extension AlignedPhoto {
    /// Whether a plain patch, wide enough to hide a character, lies next to the print. In a line's narrow crop a
    /// sticker passes for the side of a box; here it differs in that the background goes on beyond it.
    func hasBlot(in band: Quad) throws -> Bool {
        let rows = 16
        let inked = band.part(left: 0, top: 0.18, right: 1, bottom: 0.82)
        let count = Int(min(40, max(1, inked.width / inked.height)) * Double(rows))
        let strip = try crop(inked, width: count, height: rows)
        let columns = (0..<count).map { column in
            let greens = (0..<rows).map { Double(strip.pixels[($0 * count + column) * strip.channels + 1]) }
            return (level: greens.reduce(0, +) / Double(rows), range: (greens.max() ?? 0) - (greens.min() ?? 0))
        }
        let contrast = columns.map(\.range).max() ?? 0
        let even = columns.filter { $0.range < 0.3 * contrast }.map(\.level).sorted()
        guard !even.isEmpty else { return false }
        let offsets = columns.map { abs($0.level - even[even.count / 2]) }
        let runs = columns.indices.split { columns[$0].range >= 0.3 * contrast || offsets[$0] < 0.12 * contrast }
        return runs.contains { run in
            let (before, after) = (columns.indices[..<run.startIndex], columns.indices[run.endIndex...])
            let sides = [Array(before.reversed()), Array(after)]
            let depth = offsets[run.startIndex + run.count / 2]
            // Shading fades; a patch ends at once.
            let endsSharply = { (side: [Int]) in side.prefix(3).contains { offsets[$0] < 0.3 * depth } }
            let meetsPrint = { (side: [Int]) in side.prefix(rows * 2 / 3).contains { columns[$0].range > contrast / 2 }
            }
            return run.count >= rows / 2 && sides.allSatisfy { $0.count >= 3 } && sides.contains(where: endsSharply)
                && sides.contains(where: meetsPrint)
        }
    }
}
