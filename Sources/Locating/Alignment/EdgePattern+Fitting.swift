import Imaging
import ReadoutCore

extension EdgePattern {
    /// In pixels. The last round of fitting looks only this far.
    private static let finalReach = 2
    /// An edge that agrees less than this with the photo's is not the same edge.
    private static let leastAgreement: Float = 0.3
    /// Counted as edges that do not agree, since a handful of edges proves nothing.
    private static let handicap: Float = 3
    /// The shifts that sliding tries, in pixels: as far as a nudged camera, and close enough for `refine` to go on.
    private static let shifts = Array(stride(from: Float(-12), through: 12, by: 1.5))
    /// Sliding tries many shifts, and so only this many of the weightiest edges.
    private static let slidingEdges = 100

    /// Moves each edge to the best one within `reach` pixels along its normal, and fits the mapping to those moves.
    func refine(_ mapping: Homography, in photo: PhotoPyramid, reach: Int) throws -> Fit {
        let toPhoto = frame.then(mapping)
        let map = try EdgeMap(photo.sample(toPhoto, width: width, height: height, inGrey: true))
        let bounds = photo.bounds
        let visible = edges.filter { bounds.contains(toPhoto(Point($0.position))) }
        var warp = PatchWarp(width: width, height: height)
        for reach in [reach, max(Self.finalReach, reach / 2), Self.finalReach] {
            let pulls = visible.compactMap { pull(on: $0, from: warp.apply($0.position), in: map, reach: reach) }
            warp.fit(pulls, tolerance: Float(reach) / 2)
        }
        var (agreed, seen) = (SIMD3<Float>.zero, SIMD3<Float>.zero)
        for edge in visible {
            agreed += edge.votes * map.agreement(at: warp.apply(edge.position), normal: edge.normal)
            seen += edge.votes
        }
        let total = edges.reduce(SIMD3<Float>.zero) { $0 + $1.votes }
        // What is out of frame counts half against the fit.
        let scores = agreed / ((seen + total) / 2 + Self.handicap)
        return Fit(
            mapping: frame.inverse.then(warp.mapping).then(toPhoto), outline: Double(scores.x),
            detail: Double(max(scores.y, scores.z)))
    }

    /// The mapping, shifted to where the edges agree best. It reaches further than `refine`.
    func slide(_ mapping: Homography, in photo: PhotoPyramid) throws -> Homography {
        let toPhoto = frame.then(mapping)
        let map = try EdgeMap(photo.sample(toPhoto, width: width, height: height, inGrey: true))
        let sample = edges.sorted { $0.weight > $1.weight }.prefix(Self.slidingEdges)
        var best = (merit: -Float.infinity, shift: SIMD2<Float>.zero)
        for y in Self.shifts {
            for x in Self.shifts {
                let merit = sample.reduce(0) { $0 + map.agreement(at: $1.position + SIMD2(x, y), normal: $1.normal) }
                if merit > best.merit { best = (merit, SIMD2(x, y)) }
            }
        }
        return frame.inverse.then(Homography(scale: 1, shift: Point(best.shift))).then(toPhoto)
    }

    private func pull(on edge: Edge, from start: SIMD2<Float>, in map: EdgeMap, reach: Int) -> PatchWarp.Pull? {
        func rise(_ step: Int) -> Float { (map.gradient(at: start + edge.normal * Float(step)) * edge.normal).sum() }
        var best: (merit: Float, offset: Float, agreement: Float) = (0, 0, 0)
        var (before, here) = (rise(-reach - 1), rise(-reach))
        for step in -reach...reach {
            let after = rise(step + 1)
            if here > before, here >= after, here > 0 {
                let agreement = map.agreement(at: start + edge.normal * Float(step), normal: edge.normal)
                let merit = agreement * here.squareRoot() / (1 + Float(step * step) / Float(reach * reach))
                if merit > best.merit { best = (merit, Float(step) + peakOffset(before, here, after), agreement) }
            }
            (before, here) = (here, after)
        }
        guard best.agreement > Self.leastAgreement else { return nil }
        return PatchWarp.Pull(
            from: edge.position, to: start + edge.normal * best.offset, normal: edge.normal,
            weight: edge.weight * best.agreement)
    }
}
