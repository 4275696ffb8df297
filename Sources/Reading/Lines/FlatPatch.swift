import Imaging
import ReadoutCore

/// A stretch beside or among the characters with no grain, in a picture that has grain everywhere else. It was painted
/// over, by a camera's privacy mask or a photo editor, and may hide a digit even if it has the ground's colour.
struct FlatPatch {
    private typealias Colour = SIMD3<Int>
    /// A small square of the ground: the columns that it spans, and how many levels it varies by, in grey and in the
    /// colour that varies most.
    private typealias Square = (columns: Range<Int>, grain: Int, colourGrain: Int)

    /// The part of a band's height that characters fill.
    private static let ink = (top: 0.19, bottom: 0.81)
    /// That part is examined at this height in pixels, and at most this many times as wide.
    private static let (rows, widest) = (40, 30.0)
    /// Compression spills some of the ground's grain into a patch: this share of it, and more at a few stray pixels.
    /// On a smooth ground that leaves exactly one colour, since a phone can smooth a real ground to within one level.
    private static let (spilledGrain, strayShare) = (0.2, 0.2)
    /// In columns: the width of a narrow character, and the widest gap between two.
    private static let (leastWidth, widestGap) = (12, 24)
    /// Too much or too little light is flat too. A level this near the end of its range may be either.
    private static let clipping = 2
    /// In shares of the picture's contrast: the least that ink varies, and the most that the ground does.
    private static let (inkRange, groundRange) = (0.4, 0.3)
    /// Grain is looked for in squares of this many pixels a side, which must vary this many levels more than a patch.
    private static let (squareSide, leastGrain) = (5, 2)
    /// Strong compression flattens the ground here and there, so this share of it must have grain.
    private static let grainyShare = 0.8
    /// A backlit ground has hardly any grain, but unless it is compressed, this share of it is not quite flat either.
    private static let unevenShare = 0.96

    private let columns: [[Colour]]
    private let greys: [[Int]]
    private let contrast: Double
    private let ground: [Square]
    /// How many levels a patch's pixels may be off its colour.
    private let tolerance: Int

    static func isFound(in band: Quad, of view: PhotoView) throws -> Bool {
        let inked = band.part(left: 0, top: ink.top, right: 1, bottom: ink.bottom)
        let picture = FlatPatch(strip: try view.strip(of: inked, rows: rows, widest: widest))
        let count = picture.columns.count
        return picture.flatRuns().contains { run in
            let (left, right) = (Double(run.lowerBound) / Double(count), Double(run.upperBound) / Double(count))
            let isInPhoto = view.shows(inked.part(left: left, top: 0, right: right, bottom: 1))
            return isInPhoto && picture.meetsInk(run) && picture.hasGrain(outside: run)
        }
    }

    private init(strip: Raster) {
        columns = (0..<strip.width).map { column in
            (0..<strip.height).map { row in
                let start = (row * strip.width + column) * strip.channels
                return Colour(Int(strip.pixels[start]), Int(strip.pixels[start + 1]), Int(strip.pixels[start + 2]))
            }
        }
        greys = columns.map { $0.map { $0.wrappedSum() / 3 } }
        contrast = Double(Self.range(of: greys.joined()))
        let mostGrain = Self.groundRange * contrast
        ground = Self.squares(of: columns, greys: greys).filter { Double($0.grain) < mostGrain }
        let usualGrain = ground.isEmpty ? 0 : ground.map(\.grain).sorted()[ground.count / 2]
        tolerance = Int(Self.spilledGrain * Double(usualGrain))
    }

    /// Neighbouring columns of one colour, enough of them to hide a character.
    private func flatRuns() -> [Range<Int>] {
        var (runs, start) = ([Range<Int>](), 0)
        while start < columns.count {
            let colour = columns[start][Self.rows / 2]
            let end = start + columns[start...].prefix { isFlat($0, in: colour) }.count
            let isPatch = end - start >= Self.leastWidth && !Self.isClipped(colour)
            if isPatch { runs.append(start..<end) }
            start = isPatch ? end : start + 1
        }
        return runs
    }

    private func isFlat(_ column: [Colour], in colour: Colour) -> Bool {
        let strays = column.count { max(($0 &- colour).max(), (colour &- $0).max()) > tolerance }
        return Double(strays) <= Self.strayShare * Double(column.count)
    }

    private func meetsInk(_ run: Range<Int>) -> Bool {
        let beside = greys[..<run.lowerBound].suffix(Self.widestGap) + greys[run.upperBound...].prefix(Self.widestGap)
        return beside.contains { Double(Self.range(of: $0)) > Self.inkRange * contrast }
    }

    private func hasGrain(outside run: Range<Int>) -> Bool {
        let outside = ground.filter { !run.overlaps($0.columns) }
        let grainy = outside.count { $0.grain >= tolerance + Self.leastGrain }
        let uneven = outside.count { $0.colourGrain > tolerance }
        return Double(grainy) > Self.grainyShare * Double(outside.count)
            || Double(uneven) > Self.unevenShare * Double(outside.count)
    }

    private static func squares(of colours: [[Colour]], greys: [[Int]]) -> [Square] {
        stride(from: 0, through: greys.count - squareSide, by: squareSide).flatMap { left in
            let columns = left..<left + squareSide
            return stride(from: 0, through: rows - squareSide, by: squareSide).map { top -> Square in
                let pixels = colours[columns].flatMap { $0[top..<top + squareSide] }
                let spread = pixels.reduce(pixels[0], pointwiseMax) &- pixels.reduce(pixels[0], pointwiseMin)
                return (columns, range(of: greys[columns].flatMap { $0[top..<top + squareSide] }), spread.max())
            }
        }
    }

    private static func isClipped(_ colour: Colour) -> Bool {
        colour.indices.allSatisfy { min(colour[$0], Int(UInt8.max) - colour[$0]) <= clipping }
    }

    private static func range(of levels: some Collection<Int>) -> Int { (levels.max() ?? 0) - (levels.min() ?? 0) }
}
