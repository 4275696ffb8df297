import COnnxRuntime
import FoundationEssentials
import Glibc
import Imaging
import ReadoutCore

/// An ONNX model that turns an image into a row of probability distributions. Any number of threads may run it.
final class Network: @unchecked Sendable {
    struct Output {
        let steps: Int
        let classes: Int
        let values: [Float]

        subscript(step: Int) -> ArraySlice<Float> { values[step * classes..<(step + 1) * classes] }
        subscript(step: Int, index: Int) -> Float { values[step * classes + index] }
    }

    /// How a model wants its pixels: for each plane, the image's channel, times a scale, plus an offset.
    struct Input {
        fileprivate let planes: [(channel: Int, scale: Float, offset: Float)]

        static let rgbFromZeroToOne = Input(planes: [0, 1, 2].map { ($0, 1 / 255, 0) })
        static let bgrFromMinusOneToOne = Input(planes: [2, 1, 0].map { ($0, 2 / 255, -1) })
        /// PaddleOCR decodes to blue, green, red, and applies ImageNet's figures in that order, although they were
        /// measured for red, green, blue.
        static let bgrByImageNet = Input(planes: [
            plane(2, mean: 0.485, deviation: 0.229), plane(1, mean: 0.456, deviation: 0.224),
            plane(0, mean: 0.406, deviation: 0.225),
        ])

        private static func plane(_ channel: Int, mean: Float, deviation: Float) -> (Int, Float, Float) {
            (channel, 1 / (255 * deviation), -mean / deviation)
        }
    }

    private static let startProblem = network_start().map { String(cString: $0) }

    private let handle: OpaquePointer?
    private let input: Input

    /// One of readout's own.
    convenience init(model: UnsafeRawBufferPointer) throws {
        self.init(handle: try Self.open(model), input: .rgbFromZeroToOne)
    }

    /// One of PaddleOCR's.
    convenience init(textModel path: String, input: Input) throws {
        let bytes = try Data(textModelFile: path)
        let handle = try Refusal.at(path.printable) { try bytes.withUnsafeBytes(Self.open) }
        self.init(handle: handle, input: input)
    }

    private init(handle: OpaquePointer?, input: Input) { (self.handle, self.input) = (handle, input) }

    private static func open(_ model: UnsafeRawBufferPointer) throws -> OpaquePointer? {
        if let startProblem { throw Refusal("ONNX Runtime: " + startProblem) }
        var opened: OpaquePointer?
        try check(network_open(model.baseAddress, model.count, &opened))
        return opened
    }

    deinit { network_close(handle) }

    func metadata(_ key: String) throws -> String? {
        var value: UnsafeMutablePointer<CChar>?
        try Self.check(network_metadata(handle, key, &value))
        defer { free(value) }
        return value.map { String(cString: $0) }
    }

    func run(_ image: Raster) throws -> Output {
        var result: OpaquePointer?
        var values: UnsafePointer<Float>?
        var shape = [Int64](repeating: 0, count: 4)
        defer { network_release(result) }
        try Self.check(
            network_run(
                handle, planes(of: image), [1, 3, Int64(image.height), Int64(image.width)], &result, &values, &shape))
        let (steps, classes) = (Int(shape[2]), Int(shape[3]))
        return Output(
            steps: steps, classes: classes, values: Array(UnsafeBufferPointer(start: values, count: steps * classes)))
    }

    private func planes(of image: Raster) -> [Float] {
        let area = image.width * image.height
        var planes = [Float](repeating: 0, count: 3 * area)
        for (plane, (channel, scale, offset)) in input.planes.enumerated() {
            for index in 0..<area {
                planes[plane * area + index] = Float(image.pixels[index * 3 + channel]) * scale + offset
            }
        }
        return planes
    }

    private static func check(_ status: OpaquePointer?) throws {
        guard let status else { return }
        var message = [CChar](repeating: 0, count: 400)
        network_take_message(status, &message, message.count)
        throw Refusal(
            "ONNX Runtime: "
                + String(decoding: message.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
                .printable)
    }
}

extension Data {
    init(textModelFile path: String) throws {
        guard let bytes = FileManager.default.contents(atPath: path) else {
            throw Refusal("\(path.printable) cannot be read; run: readout models fetch")
        }
        self = bytes
    }
}
