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
            warp.fit(Self.pulls(on: visible, after: warp, in: map, reach: reach), tolerance: Float(reach) / 2)
        }
        var (agreed, seen) = (SIMD3<Float>.zero, SIMD3<Float>.zero)
        for (edge, gradient) in zip(visible, map.gradients(at: visible.map { warp.apply($0.position) })) {
            agreed += edge.votes * EdgeMap.agreement(of: gradient, with: edge.normal)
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
                let gradients = map.gradients(at: sample.map { $0.position + SIMD2(x, y) })
                let merit = zip(gradients, sample).reduce(0) { $0 + EdgeMap.agreement(of: $1.0, with: $1.1.normal) }
                if merit > best.merit { best = (merit, SIMD2(x, y)) }
            }
        }
        return frame.inverse.then(Homography(scale: 1, shift: Point(best.shift))).then(toPhoto)
    }

    private static func pulls(on edges: [Edge], after warp: PatchWarp, in map: EdgeMap, reach: Int) -> [PatchWarp.Pull]
    {
        let starts = edges.map { warp.apply($0.position) }
        // A peak at the very end of the reach shows only with one more step.
        let length = 2 * reach + 3
        let points = [SIMD2<Float>](unsafeUninitializedCapacity: edges.count * length) { points, count in
            for (edge, start) in zip(edges, starts) {
                for step in 0..<length { points[count + step] = start + edge.normal * Float(step - reach - 1) }
                count += length
            }
        }
        return map.gradients(at: points).withUnsafeBufferPointer { gradients in
            edges.indices.compactMap { index in
                let edge = edges[index]
                let profile = UnsafeBufferPointer(rebasing: gradients[index * length..<(index + 1) * length])
                guard let (offset, agreement) = bestPeak(of: profile, along: edge.normal) else { return nil }
                return PatchWarp.Pull(
                    from: edge.position, to: starts[index] + edge.normal * offset, normal: edge.normal,
                    weight: edge.weight * agreement)
            }
        }
    }

    /// `profile` has the gradients at each pixel along a normal. The offset is from its middle.
    @inline(__always)
    private static func bestPeak(of profile: UnsafeBufferPointer<SIMD2<Float>>, along normal: SIMD2<Float>)
        -> (offset: Float, agreement: Float)?
    {
        let middle = profile.count / 2
        let reach = Float(middle - 1)
        var best: (merit: Float, offset: Float, agreement: Float) = (0, 0, 0)
        var (before, here) = (profile[0].dot(normal), profile[1].dot(normal))
        for index in 1..<profile.count - 1 {
            let (after, step) = (profile[index + 1].dot(normal), Float(index - middle))
            if here > max(before, 0), here >= after {
                let agreement = EdgeMap.agreement(of: profile[index], with: normal)
                let merit = agreement * here.squareRoot() / (1 + step * step / (reach * reach))
                if merit > best.merit { best = (merit, step + peakOffset(before, here, after), agreement) }
            }
            (before, here) = (here, after)
        }
        return best.agreement > leastAgreement ? (best.offset, best.agreement) : nil
    }
}
