import CCodecs
import ReadoutCore

struct WebPCodec: Codec {
    func header(_ bytes: UnsafeRawBufferPointer) throws -> ImageHeader {
        guard Int(UInt32(littleEndian: bytes.loadUnaligned(fromByteOffset: 4, as: UInt32.self))) + 8 <= bytes.count
        else { throw PhotoError.cutShort(.webp) }
        var data = WebPData(bytes: bytes.start, size: bytes.count)
        guard let file = WebPDemux(&data) else { throw PhotoError.damaged(.webp, "its header is malformed") }
        defer { WebPDemuxDelete(file) }
        guard WebPDemuxGetI(file, WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG.rawValue == 0 else {
            throw PhotoError.unsupported(Phrase("file.animation"))
        }
        var header = ImageHeader(
            width: Int(WebPDemuxGetI(file, WEBP_FF_CANVAS_WIDTH)),
            height: Int(WebPDemuxGetI(file, WEBP_FF_CANVAS_HEIGHT)))
        var exif = WebPChunkIterator()
        if WebPDemuxGetChunk(file, "EXIF", 1, &exif) != 0 {
            header.adopt(Exif(block: UnsafeBufferPointer(start: exif.chunk.bytes, count: exif.chunk.size)))
            WebPDemuxReleaseChunkIterator(&exif)
        }
        return header
    }

    func decode(_ bytes: UnsafeRawBufferPointer, header: ImageHeader, reduction: Int) throws -> Raster {
        let size = header.width * header.height * 4
        var rgba = [UInt8](repeating: 0, count: size)
        guard WebPDecodeRGBAInto(bytes.start, bytes.count, &rgba, size, Int32(header.width * 4)) != nil else {
            throw PhotoError.damaged(.webp, "its pixels are malformed")
        }
        return rgba.withUnsafeBytes {
            Raster(width: header.width, height: header.height, fourChannels: $0) { $0 * $1 / 255 + 255 - $1 }
        }
    }
}
