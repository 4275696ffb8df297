import Imaging
import ReadoutCore

/// The edges that surround a reference photo's fields, at one size. Their directions survive changes of light.
struct EdgePattern: Sendable {
    struct Edge {
        let position: SIMD2<Float>
        /// Points from dark to light.
        let normal: SIMD2<Float>
        /// Its say in fitting.
        let weight: Float
        /// Its say in judging a fit: as outline, as detail on a display's glass, and as detail elsewhere.
        let votes: SIMD3<Float>
    }

    private typealias Crest = (position: SIMD2<Float>, normal: SIMD2<Float>, strength: Float)

    /// In pixels. Gradients this near a border are made up from repeated pixels.
    private static let border = 2
    /// Weaker edges are noise: in grey levels a pixel, and as a share of a strong edge.
    private static let (leastStrength, leastShare): (Float, Float) = (1.5, 0.1)
    /// From this share of a strong edge up, an edge has its full say. Faint ones are mostly dirt, except on glass,
    /// where all is faint beside the window's rim.
    private static let clearShare: (glass: Float, elsewhere: Float) = (0.2, 0.6)
    /// The casing of a backlit display is not seen at night, so its outline counts for only this much.
    private static let casingOutline: Float = 0.3
    /// The say of detail in fitting, beside an outline's. On glass it lies in the digits' own plane.
    private static let detailWeight: (glass: Float, elsewhere: Float) = (2, 0.3)
    /// Detail is judged within this many pixels of an edge.
    private static let detailRadius = 4
    /// How evenly gradients point all ways along a noisy outline, and how much more so in plain lettering.
    private static let evenness: (outline: Float, moreInLettering: Float) = (0.1, 0.4)

    let width: Int
    let height: Int
    /// From the patch to the reference photo.
    let frame: Homography
    let edges: [Edge]

    /// `side` is the patch's length in pixels, `spacing` the distance between the edges kept.
    init(_ reference: PhotoPyramid, surroundings: Surroundings, side: Double, spacing: Int) throws {
        let step = max(surroundings.area.width, surroundings.area.height) / side
        let (frame, width, height) = surroundings.patch(step: step)
        (self.frame, self.width, self.height) = (frame, width, height)
        let map = try EdgeMap(reference.sample(frame, width: width, height: height, inGrey: true))
        let usable = reference.bounds.grown(by: -Double(Self.border) * step)
        let crests = Self.crests(of: map, spacing: spacing).filter { crest in
            let point = frame(Point(crest.position))
            return usable.contains(point) && !surroundings.isChanging(point)
        }
        // Nine in ten are weaker than a strong edge.
        let strengths = crests.map(\.strength).sorted()
        let strong = strengths.isEmpty ? 0 : strengths[strengths.count * 9 / 10]
        edges = crests.filter { $0.strength > max(Self.leastStrength, Self.leastShare * strong) }.map { crest in
            let point = frame(Point(crest.position))
            let zone = surroundings.zone(of: point)
            let clear = strong * (zone == .glass ? Self.clearShare.glass : Self.clearShare.elsewhere)
            let weight = Float(surroundings.relevance(of: point)) * min(1, crest.strength / clear)
            let votes = Self.votes(in: zone, detail: Self.detail(of: map, around: crest.position))
            let say = votes.x + Self.detailWeight.glass * votes.y + Self.detailWeight.elsewhere * votes.z
            return Edge(position: crest.position, normal: crest.normal, weight: weight * say, votes: weight * votes)
        }
    }

    private static func votes(in zone: Surroundings.Zone?, detail: Float) -> SIMD3<Float> {
        switch zone {
        case .glass: [1, detail, 0]
        case .rim: [1, 0, 0]
        case .casing: [casingOutline, 0, detail]
        case nil: [1, 0, detail]
        }
    }

    /// The strongest edge point of each cell of a grid.
    private static func crests(of map: EdgeMap, spacing: Int) -> [Crest] {
        let (bottom, right) = (map.height - border, map.width - border)
        return stride(from: border, to: bottom, by: spacing).flatMap { top in
            stride(from: border, to: right, by: spacing).compactMap { left in
                crest(of: map, rows: top..<min(top + spacing, bottom), columns: left..<min(left + spacing, right))
            }
        }
    }

    private static func crest(of map: EdgeMap, rows: Range<Int>, columns: Range<Int>) -> Crest? {
        // The strongest point is usually on a crest. If not, the next strongest is tried.
        var ceiling = Float.infinity
        while let (x, y, energy) = strongest(of: map, rows: rows, columns: columns, below: ceiling) {
            let (position, strength) = (SIMD2(Float(x), Float(y)) + 0.5, energy.squareRoot())
            // Noise only counts towards what is a strong edge.
            guard strength > leastStrength else { return (position, .zero, strength) }
            let normal = map[x, y] / strength
            let sides = map.gradients(at: [position - normal, position + normal])
            let (before, after) = (sides[0].dot(normal), sides[1].dot(normal))
            if strength > before, strength >= after {
                return (position + normal * peakOffset(before, strength, after), normal, strength)
            }
            ceiling = energy
        }
        return nil
    }

    /// The energy is the square of a gradient's length.
    private static func strongest(of map: EdgeMap, rows: Range<Int>, columns: Range<Int>, below ceiling: Float)
        -> (x: Int, y: Int, energy: Float)?
    {
        var best: (x: Int, y: Int, energy: Float) = (0, 0, 0)
        for y in rows {
            for x in columns {
                let energy = map[x, y].dot(map[x, y])
                if energy > best.energy, energy < ceiling { best = (x, y, energy) }
            }
        }
        return best.energy > 0 ? best : nil
    }

    /// Near 1 in lettering and corners, where gradients point all ways; near 0 along outlines, which many devices share.
    private static func detail(of map: EdgeMap, around point: SIMD2<Float>) -> Float {
        var (doubled, energy) = (SIMD2<Float>.zero, Float(0))
        for y in max(0, Int(point.y) - detailRadius)..<min(map.height, Int(point.y) + detailRadius + 1) {
            for x in max(0, Int(point.x) - detailRadius)..<min(map.width, Int(point.x) + detailRadius + 1) {
                let gradient = map[x, y]
                doubled += SIMD2(gradient.x * gradient.x - gradient.y * gradient.y, 2 * gradient.x * gradient.y)
                energy += (gradient * gradient).sum()
            }
        }
        let seen = 1 - (doubled * doubled).sum().squareRoot() / energy
        return min(1, max(0, (seen - evenness.outline) / evenness.moreInLettering))
    }
}

/// Where the parabola through three evenly spaced values peaks, relative to the middle one.
func peakOffset(_ before: Float, _ peak: Float, _ after: Float) -> Float {
    let bend = before - 2 * peak + after
    return bend < 0 ? min(0.5, max(-0.5, (before - after) / (2 * bend))) : 0
}
