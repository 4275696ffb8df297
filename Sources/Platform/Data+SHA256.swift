import CSystem
import FoundationEssentials
import ReadoutCore

extension Data {
    public var sha256: String {
        var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_LENGTH))
        withUnsafeBytes { _ = SHA256($0.baseAddress?.assumingMemoryBound(to: UInt8.self), $0.count, &digest) }
        return digest.map { String($0, radix: 16).padded(to: 2, with: "0") }.joined()
    }
}
