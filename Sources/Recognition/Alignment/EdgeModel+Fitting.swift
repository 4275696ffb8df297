import Imaging
import ReadoutCore

/// A mapping from a reference photo to a photo, and how well their edges agree under it.
struct Fit {
    let mapping: Homography
    /// Agreement of all edges: near 1 for the same scene, near 0 for another.
    let outline: Double
    /// Agreement of lettering and other detail, which tells look-alike outlines apart.
    let detail: Double

    var score: Double { 0.4 * outline + 0.6 * detail }
}

extension EdgeModel {
    /// Moves each edge to the best one within `reach` pixels along its normal, and fits the mapping to those moves.
    func refine(_ mapping: Homography, in photo: PhotoPyramid, reach: Int) throws -> Fit {
        let toPhoto = frame.then(mapping)
        let map = try EdgeMap(photo.sample(toPhoto, width: width, height: height, inGrey: true))
        let bounds = photo.bounds
        let visible = edges.filter { bounds.contains(toPhoto(Point($0.position))) }
        var correction = Correction(width: width, height: height)
        for reach in [reach, max(2, reach / 2), 2] {
            let pulls = visible.compactMap { pull(on: $0, from: correction.apply($0.position), in: map, reach: reach) }
            correction.fit(pulls, tolerance: Float(reach) / 2)
        }
        var (agreed, seen) = (SIMD3<Float>.zero, SIMD3<Float>.zero)
        for edge in visible {
            agreed += edge.votes * map.agreement(at: correction.apply(edge.position), normal: edge.normal)
            seen += edge.votes
        }
        let total = edges.reduce(SIMD3<Float>.zero) { $0 + $1.votes }
        // What is out of frame counts half against the fit, and a handful of edges proves nothing.
        let scores = agreed / ((seen + total) / 2 + 3)
        return Fit(
            mapping: frame.inverse.then(correction.mapping).then(toPhoto), outline: Double(scores.x),
            detail: Double(max(scores.y, scores.z)))
    }

    /// The mapping, shifted to where the edges agree best. It reaches further than `refine`.
    func slide(_ mapping: Homography, in photo: PhotoPyramid) throws -> Homography {
        let toPhoto = frame.then(mapping)
        let map = try EdgeMap(photo.sample(toPhoto, width: width, height: height, inGrey: true))
        let sample = edges.sorted { $0.weight > $1.weight }.prefix(100)
        var best = (merit: -Float.infinity, shift: SIMD2<Float>.zero)
        for y in stride(from: Float(-12), through: 12, by: 1.5) {
            for x in stride(from: Float(-12), through: 12, by: 1.5) {
                let merit = sample.reduce(0) { $0 + map.agreement(at: $1.position + SIMD2(x, y), normal: $1.normal) }
                if merit > best.merit { best = (merit, SIMD2(x, y)) }
            }
        }
        return frame.inverse.then(Homography(scale: 1, shift: Point(best.shift))).then(toPhoto)
    }

    private func pull(on edge: Edge, from start: SIMD2<Float>, in map: EdgeMap, reach: Int) -> Correction.Pull? {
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
        guard best.agreement > 0.3 else { return nil }
        return Correction.Pull(
            from: edge.position, to: start + edge.normal * best.offset, normal: edge.normal,
            weight: edge.weight * best.agreement)
    }
}
