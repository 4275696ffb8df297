import COnnxRuntime
import FoundationEssentials
import Glibc
import Imaging
import ReadoutCore

/// An ONNX file, loaded into ONNX Runtime. Any number of threads may run it.
final class Network: @unchecked Sendable {
    private static let startProblem = network_start().map { String(cString: $0) }
    private static let longestMessage = 400

    private let handle: OpaquePointer?
    private let scaling: PixelScaling

    init(weights: Data, scaling: PixelScaling) throws {
        if let problem = Self.startProblem { throw Refusal(verbatim: problem).at("ONNX Runtime") }
        var opened: OpaquePointer?
        try Self.check(weights.withUnsafeBytes { network_open($0.baseAddress, $0.count, &opened) })
        (handle, self.scaling) = (opened, scaling)
    }

    deinit { network_close(handle) }

    func metadata(_ key: String) throws -> String? {
        var value: UnsafeMutablePointer<CChar>?
        try Self.check(network_metadata(handle, key, &value))
        defer { free(value) }
        return value.map { String(cString: $0) }
    }

    func run(_ image: Raster) throws -> ModelOutput {
        let inputShape = [1, 3, Int64(image.height), Int64(image.width)]
        var result: OpaquePointer?
        var values: UnsafePointer<Float>?
        var shape = [Int64](repeating: 0, count: 4)
        defer { network_release(result) }
        try Self.check(network_run(handle, scaling.values(of: image), inputShape, &result, &values, &shape))
        let (steps, classes) = (Int(shape[2]), Int(shape[3]))
        return ModelOutput(
            steps: steps, classes: classes, values: Array(UnsafeBufferPointer(start: values, count: steps * classes)))
    }

    private static func check(_ status: OpaquePointer?) throws {
        guard let status else { return }
        var message = [CChar](repeating: 0, count: longestMessage)
        network_take_message(status, &message, message.count)
        let bytes = message.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }
        throw Refusal(verbatim: String(decoding: bytes, as: UTF8.self).printable).at("ONNX Runtime")
    }
}
