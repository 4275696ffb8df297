import Imaging
import ReadoutCore

/// PaddleOCR's detector, which marks the core of each line of text.
public struct TextDetector: Sendable {
    /// The longer side of its input in pixels, at which the small print of a meter's face still shows.
    private static let side = 1280.0
    /// The network halves its input five times.
    private static let sizeStep = 32
    /// Above this chance a pixel belongs to a core.
    private static let leastChance: Float = 0.3
    /// In pixels. Smaller cores are specks.
    private static let (leastArea, leastHeight) = (8.0, 2.0)
    /// It was trained on boxes shrunk by an amount that depends on their area and outline. This undoes it.
    private static let regrowth = 0.75
    /// The part of a line's box that capitals fill.
    private static let capitals = (top: 0.18, bottom: 0.82)

    private let network: Network

    init(_ network: Network) { self.network = network }

    /// The level bands, as high as capitals, in which there is text.
    public func lines(in area: Quad, of view: PhotoView) throws -> [Quad] {
        let scale = Self.side / max(area.width, area.height)
        func pixels(_ length: Double) -> Int { Int(length * scale / Double(Self.sizeStep) + 1) * Self.sizeStep }
        let output = try network.run(view.crop(area, width: pixels(area.width), height: pixels(area.height)))
        let cores = Raster(
            width: output.classes, height: output.steps, channels: 1,
            pixels: output.values.map { $0 > Self.leastChance ? 255 : 0 })
        let toArea = Homography(from: cores.bounds, to: area)
        return try cores.hulls(threshold: 127, leastArea: Self.leastArea).map(Quad.init(around:)).compactMap { core in
            let isText = cores.pixels[Int(core.center.y) * cores.width + Int(core.center.x)] > 0
            guard isText, core.height >= Self.leastHeight else { return nil }
            let box = core.grown(by: Self.regrowth * core.area / (core.width + core.height))
            return toArea(box.part(left: 0, top: Self.capitals.top, right: 1, bottom: Self.capitals.bottom))
        }
    }
}
