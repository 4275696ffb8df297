import CCodecs
import FoundationEssentials

extension Raster {
    /// The picture as a JPEG file, for people to look at.
    public func jpeg() throws -> Data {
        var count = 0
        guard let bytes = codec_jpeg_encode(pixels, Int32(width), Int32(height), Int32(channels), &count) else {
            throw VisionFailure()
        }
        return Data(bytesNoCopy: bytes, count: count, deallocator: .free)
    }
}
