import Glibc
import Imaging
import Inference
import ReadoutCore

/// An LCD that is caught between two values shows the segments of both, some of them faintly. On a washed-out or dark
/// display that passes for an 8 or a 9, which are the only digits that two others make together.
enum ChangingDigit {
    /// A crop: its margins in heights of the region, its stretch, and whether its shadows are lifted.
    private typealias Framing = (side: Double, above: Double, stretch: Double, isLightened: Bool)

    /// Closer than the crops that are read, since faint segments show better when they are large.
    private static let framings: [Framing] = [
        (side: 0.4, above: 0, stretch: 1, isLightened: false),
        (side: 0.4, above: 0.08, stretch: 1.25, isLightened: true),
    ]
    private static let mergedDigits: [Character] = ["8", "9"]
    /// In slices of the lattice: how far apart the model may put its answers for one digit.
    private static let reach = 2
    /// A slice shows such a digit if its chances for one, and for a damaged one, add up to this.
    private static let plainDigit = 0.6

    /// The chance that a digit of the value that was read in a region is half-lit.
    static func chance(in value: String?, at region: Quad, of view: PhotoView, by model: LineModel) throws -> Double {
        guard value?.contains(where: mergedDigits.contains) == true else { return 0 }
        let chances = try framings.map { framing in
            let side = framing.side / region.aspect
            let crop = region.part(left: -side, top: -framing.above, right: 1 + side, bottom: 1 + framing.above)
            let strip = try model.strip(of: crop, in: view, stretch: framing.stretch)
            return halfLitChance(in: try model.read(framing.isLightened ? strip.lightened : strip))
        }
        // Each crop shows it in one kind of light only.
        return chances.max() ?? 0
    }

    private static func halfLitChance(in lattice: Lattice) -> Double {
        let (damaged, merged) = (lattice.chances(ofAny: [.hidden]), lattice.chances(ofAny: mergedDigits))
        let suspect = damaged.indices.filter { slice in
            let near = merged[max(0, slice - reach)...min(merged.count - 1, slice + reach)]
            return near.reduce(damaged[slice], +) > plainDigit
        }
        return suspect.map { damaged[$0] }.max() ?? 0
    }
}

extension Raster {
    /// With the cube root of each level, which spreads the dark ones apart.
    fileprivate var lightened: Raster {
        Raster(
            width: width, height: height, channels: channels,
            pixels: pixels.map { UInt8((255 * cbrt(Double($0) / 255)).rounded()) })
    }
}
