import Imaging
import ReadoutCore

/// The edges that surround a reference photo's fields, at one size. Their directions survive changes of light.
struct EdgeModel: Sendable {
    struct Edge {
        let position: SIMD2<Float>
        /// Points from dark to light.
        let normal: SIMD2<Float>
        /// Its say in fitting.
        let weight: Float
        /// Its say in judging a fit: as outline, as detail on a display's glass, and as detail elsewhere.
        let votes: SIMD3<Float>
    }

    let width: Int
    let height: Int
    /// From the patch to the reference photo.
    let frame: Homography
    let edges: [Edge]

    /// `side` is the patch's length in pixels, `spacing` the distance between the edges kept.
    init(_ reference: PhotoPyramid, surroundings: Surroundings, side: Double, spacing: Int) throws {
        let area = surroundings.area
        let step = max(area.width, area.height) / side
        (width, height) = (max(8, Int(area.width / step)), max(8, Int(area.height / step)))
        let frame = Homography(scale: step, shift: area.topLeft)
        let map = try EdgeMap(reference.sample(frame, width: width, height: height, inGrey: true))
        let usable = reference.bounds.grown(by: -2 * step)
        let crests = Self.crests(of: map, spacing: spacing).filter { crest in
            let point = frame(Point(crest.position))
            return usable.contains(point) && !surroundings.isChanging(point)
        }
        let strengths = crests.map(\.strength).sorted()
        let strong = strengths.isEmpty ? 0 : strengths[strengths.count * 9 / 10]
        self.frame = frame
        edges = crests.filter { $0.strength > max(1.5, 0.1 * strong) }.map { crest in
            let point = frame(Point(crest.position))
            let zone = surroundings.zone(of: point)
            // Faint edges are mostly dirt, except on glass, where all is faint beside the window's rim.
            let clarity = min(1, crest.strength / (strong * (zone == .glass ? 0.2 : 0.6)))
            let weight = Float(surroundings.relevance(of: point)) * clarity
            let detail = Self.detail(of: map, around: crest.position)
            let votes: SIMD3<Float> =
                switch zone {
                case .glass: [1, detail, 0]
                case .rim: [1, 0, 0]
                case .casing: [0.3, 0, detail]
                case nil: [1, 0, detail]
                }
            return Edge(
                position: crest.position, normal: crest.normal,
                weight: weight * (votes.x + 2 * votes.y + 0.3 * votes.z),
                votes: weight * votes)
        }
    }

    private typealias Crest = (position: SIMD2<Float>, normal: SIMD2<Float>, strength: Float)

    /// The strongest edge point of each cell of a grid.
    private static func crests(of map: EdgeMap, spacing: Int) -> [Crest] {
        var crests: [Crest] = []
        for top in stride(from: 2, to: map.height - 2, by: spacing) {
            for left in stride(from: 2, to: map.width - 2, by: spacing) {
                var best: Crest = (.zero, .zero, 0)
                for y in top..<min(top + spacing, map.height - 2) {
                    for x in left..<min(left + spacing, map.width - 2) {
                        let strength = (map[x, y] * map[x, y]).sum().squareRoot()
                        guard strength > best.strength else { continue }
                        let (position, normal) = (SIMD2(Float(x), Float(y)) + 0.5, map[x, y] / strength)
                        let before = (map.gradient(at: position - normal) * normal).sum()
                        let after = (map.gradient(at: position + normal) * normal).sum()
                        guard strength > before, strength >= after else { continue }
                        best = (position + normal * peakOffset(before, strength, after), normal, strength)
                    }
                }
                if best.strength > 0 { crests.append(best) }
            }
        }
        return crests
    }

    /// Near 1 in lettering and corners, where gradients point all ways; near 0 along outlines, which many devices share.
    private static func detail(of map: EdgeMap, around point: SIMD2<Float>) -> Float {
        var (doubled, energy) = (SIMD2<Float>.zero, Float(0))
        for y in max(0, Int(point.y) - 4)..<min(map.height, Int(point.y) + 5) {
            for x in max(0, Int(point.x) - 4)..<min(map.width, Int(point.x) + 5) {
                let gradient = map[x, y]
                doubled += SIMD2(gradient.x * gradient.x - gradient.y * gradient.y, 2 * gradient.x * gradient.y)
                energy += (gradient * gradient).sum()
            }
        }
        let evenness = 1 - (doubled * doubled).sum().squareRoot() / energy
        return min(1, max(0, (evenness - 0.1) / 0.4))
    }
}

/// Where the parabola through three evenly spaced values peaks, relative to the middle one.
func peakOffset(_ before: Float, _ peak: Float, _ after: Float) -> Float {
    let bend = before - 2 * peak + after
    return bend < 0 ? min(0.5, max(-0.5, (before - after) / (2 * bend))) : 0
}

extension Point {
    init(_ vector: SIMD2<Float>) { self.init(x: Double(vector.x), y: Double(vector.y)) }

    var vector: SIMD2<Float> { SIMD2(Float(x), Float(y)) }
}
