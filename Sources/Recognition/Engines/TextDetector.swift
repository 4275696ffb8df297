import Imaging
import ReadoutCore

/// PaddleOCR's detector, which marks the core of each line of text.
struct TextDetector: Sendable {
    private static let side = 1280.0

    private let network: Network

    init(textModels folder: String) throws {
        network = try Network(textModel: folder + "/det/inference.onnx", input: .bgrByImageNet)
    }

    /// The level bands, as high as capitals, in which there is text.
    func lines(in area: Quad, of view: AlignedPhoto) throws -> [Quad] {
        let scale = Self.side / max(area.width, area.height)
        let (width, height) = (Int(area.width * scale / 32 + 1) * 32, Int(area.height * scale / 32 + 1) * 32)
        let output = try network.run(view.crop(area, width: width, height: height))
        let map = Raster(
            width: output.classes, height: output.steps, channels: 1, pixels: output.values.map { $0 > 0.3 ? 255 : 0 })
        let toArea = Homography(from: map.bounds, to: area)
        return try map.hulls(threshold: 127, leastArea: 8).map(Quad.init(around:)).compactMap { core in
            guard map.pixels[Int(core.center.y) * map.width + Int(core.center.x)] > 0, core.height >= 2 else {
                return nil
            }
            // The detector is trained on boxes shrunk by an amount that depends on their area and outline.
            let growth = 0.75 * core.area / (core.width + core.height)
            let box = core.grown(by: growth)
            return toArea(box.part(left: 0, top: 0.18, right: 1, bottom: 0.82))
        }
    }
}
