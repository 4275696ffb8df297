import Imaging
import ReadoutCore

/// How light a display is in a field's region, most of which is its ground.
struct DigitLevels {
    let dark: Int
    let ground: Int
    let light: Int

    var areLightOnDark: Bool { light - ground > 2 * (ground - dark) }

    /// Whether the digits give light of their own, as LEDs do.
    var shine: Bool { areLightOnDark && light > 2 * ground }
}

extension PhotoView {
    func digitLevels(in region: Quad) throws -> DigitLevels {
        let crop = try crop(region, width: 96, height: 24)
        // The strongest colour counts, since red light is dark in grey.
        let levels = stride(from: 0, to: crop.pixels.count, by: 3).map { Int(crop.pixels[$0..<$0 + 3].max() ?? 0) }
            .sorted()
        return DigitLevels(
            dark: levels[levels.count / 20], ground: levels[levels.count / 2], light: levels[levels.count * 19 / 20])
    }
}
