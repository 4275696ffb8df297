import CSystem
import FoundationEssentials
import Glibc
import ReadoutCore

extension String {
    /// No character takes more bytes in UTF-8 than this many times its bytes in another encoding.
    private static let greatestGrowth = 4

    /// The text of a file in an encoding that iconv knows.
    public init(file: Data, encoding name: String) throws {
        let converter = iconv_open("UTF-8", name)
        guard !name.isEmpty, Int(bitPattern: converter) != -1 else {
            throw Refusal(cause: "unknown-encoding", ["encoding": name])
        }
        defer { iconv_close(converter) }
        var input = file.map(CChar.init(truncatingIfNeeded:))
        var output = [CChar](repeating: 0, count: Self.greatestGrowth * input.count + 1)
        var (inputLeft, outputLeft) = (input.count, output.count)
        let result = input.withUnsafeMutableBufferPointer { input in
            output.withUnsafeMutableBufferPointer { output in
                var (from, to) = (input.baseAddress, output.baseAddress)
                return iconv(converter, &from, &inputLeft, &to, &outputLeft)
            }
        }
        let converted = output.dropLast(outputLeft).map(UInt8.init(truncatingIfNeeded:))
        guard result != -1, !converted.contains(0) else { throw Refusal(cause: "other-encoding", ["encoding": name]) }
        try self.init(file: converted)
    }
}
