import Imaging
import ReadoutCore

/// A plain patch next to the print, wide enough to hide a character. In a line's narrow crop a sticker passes for the
/// side of a box; here it differs in that the background goes on beyond it.
enum Blot {
    /// The ink is examined at this height in pixels, and at most this many times as wide.
    private static let (rows, widest) = (16, 40.0)
    /// The part of a band's height that ink fills.
    private static let ink = (top: 0.18, bottom: 0.82)
    /// In shares of the print's contrast: how little a plain column varies, and how far a patch is off the background.
    private static let (plainRange, leastOffset) = (0.3, 0.12)
    /// Shading fades, but a patch ends at once: within this many columns it is down to this share of its depth.
    private static let (edgeColumns, depthBeyondEdge) = (3, 0.3)
    /// In columns: the width of a narrow character, and the widest gap between two.
    private static let (leastWidth, widestGap) = (rows / 2, rows * 2 / 3)

    static func isFound(in band: Quad, of view: PhotoView) throws -> Bool {
        let columns = try columns(of: band, in: view)
        let contrast = columns.map(\.range).max() ?? 0
        let isPlain = columns.map { $0.range < plainRange * contrast }
        let levels = columns.indices.filter { isPlain[$0] }.map { columns[$0].level }.sorted()
        guard !levels.isEmpty else { return false }
        let offsets = columns.map { abs($0.level - levels[levels.count / 2]) }
        let patches = columns.indices.split { !isPlain[$0] || offsets[$0] < leastOffset * contrast }
        return patches.contains { patch in
            let (before, after) = (columns.indices[..<patch.startIndex], columns.indices[patch.endIndex...])
            let sides = [Array(before.reversed()), Array(after)]
            guard patch.count >= leastWidth, sides.allSatisfy({ $0.count >= edgeColumns }) else { return false }
            let depth = offsets[patch.startIndex + patch.count / 2]
            let endsSharply = sides.flatMap { $0.prefix(edgeColumns) }.contains {
                offsets[$0] < depthBeyondEdge * depth
            }
            let meetsPrint = sides.flatMap { $0.prefix(widestGap) }.contains { columns[$0].range > contrast / 2 }
            return endsSharply && meetsPrint
        }
    }

    /// For each column, its mean green level, and how far its darkest and lightest pixels are apart.
    private static func columns(of band: Quad, in view: PhotoView) throws -> [(level: Double, range: Double)] {
        let inked = band.part(left: 0, top: ink.top, right: 1, bottom: ink.bottom)
        return try view.greenColumns(of: inked, rows: rows, widest: widest).map { column in
            let greens = column.map(Double.init)
            return (level: greens.reduce(0, +) / Double(rows), range: (greens.max() ?? 0) - (greens.min() ?? 0))
        }
    }
}
