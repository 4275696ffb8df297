import Imaging
import ReadoutCore

/// A stretch beside or among the characters with no grain at all, in a picture that has grain everywhere else. It was
/// painted over, by a camera's privacy mask or a photo editor, and may hide a digit even if it has the ground's colour.
struct FlatPatch {
    private typealias Colour = SIMD3<Int>

    /// The part of a band's height that characters fill.
    private static let ink = (top: 0.19, bottom: 0.81)
    /// That part is examined at this height in pixels, and at most this many times as wide.
    private static let (rows, widest) = (40, 30.0)
    /// Compression changes up to this share of a flat column. The rest must have exactly one colour, since a phone's
    /// smoothing can bring a real ground within one level of that.
    private static let strayShare = 0.2
    /// In columns: the width of a narrow character, and the widest gap between two.
    private static let (leastWidth, widestGap) = (12, 24)
    /// Too much or too little light is flat too. A level this near the end of its range may be either.
    private static let clipping = 2
    /// In shares of the picture's contrast: the least that ink varies, and the most that the ground does.
    private static let (inkRange, groundRange) = (0.4, 0.3)
    /// Grain is looked for in squares of this many pixels a side, which must vary by this many levels.
    private static let (grainSquare, leastGrain) = (5, 2)
    /// Strong compression flattens the ground here and there, so this share of it must have grain.
    private static let grainyShare = 0.8

    private let columns: [[Colour]]
    private let greys: [[Int]]
    private let contrast: Double

    static func isFound(in band: Quad, of view: PhotoView) throws -> Bool {
        let inked = band.part(left: 0, top: ink.top, right: 1, bottom: ink.bottom)
        let count = Int(min(widest, max(1, inked.aspect)) * Double(rows))
        let picture = FlatPatch(strip: try view.crop(inked, width: count, height: rows))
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
        greys = columns.map { $0.map { ($0.x + $0.y + $0.z) / 3 } }
        contrast = Double(Self.range(of: greys.joined()))
    }

    /// Neighbouring columns of one colour, enough of them to hide a character.
    private func flatRuns() -> [Range<Int>] {
        let colours = columns.map(Self.flatColour)
        let starts = colours.indices.filter { $0 == 0 || colours[$0] != colours[$0 - 1] }
        return zip(starts, starts.dropFirst() + [colours.count]).map { $0..<$1 }.filter { run in
            run.count >= Self.leastWidth && colours[run.lowerBound] != nil
        }
    }

    private func meetsInk(_ run: Range<Int>) -> Bool {
        let beside = greys[..<run.lowerBound].suffix(Self.widestGap) + greys[run.upperBound...].prefix(Self.widestGap)
        return beside.contains { Double(Self.range(of: $0)) > Self.inkRange * contrast }
    }

    private func hasGrain(outside run: Range<Int>) -> Bool {
        let size = Self.grainSquare
        let lefts = stride(from: 0, through: greys.count - size, by: size).filter { !run.overlaps($0..<$0 + size) }
        let ranges = lefts.flatMap { left in
            stride(from: 0, through: Self.rows - size, by: size).map { top in
                Self.range(of: greys[left..<left + size].flatMap { $0[top..<top + size] })
            }
        }
        let ground = ranges.filter { Double($0) < Self.groundRange * contrast }
        return Double(ground.count { $0 >= Self.leastGrain }) > Self.grainyShare * Double(ground.count)
    }

    /// Nil if the column is not flat, or only because it is clipped.
    private static func flatColour(of column: [Colour]) -> Colour? {
        let usual = column.sorted { $0.wrappedSum() < $1.wrappedSum() }[column.count / 2]
        let isClipped = usual.indices.allSatisfy { min(usual[$0], Int(UInt8.max) - usual[$0]) <= clipping }
        let strays = column.count { $0 != usual }
        return isClipped || Double(strays) > strayShare * Double(column.count) ? nil : usual
    }

    private static func range(of levels: some Collection<Int>) -> Int { (levels.max() ?? 0) - (levels.min() ?? 0) }
}
