import CCodecs
import ReadoutCore

struct TIFFCodec: Codec {
    func header(_ bytes: UnsafeRawBufferPointer) throws -> ImageHeader {
        var found = codec_tiff_header()
        var time = [CChar](repeating: 0, count: Int(codec_time_size))
        var offset = time
        try callCodec(.tiff) { codec_tiff_inspect(bytes.start, bytes.count, &found, &time, &offset, $0) }
        if found.is_preview { throw PhotoError.unsupported(Phrase("file.raw")) }
        var header = ImageHeader(width: Int(found.width), height: Int(found.height), pageCount: Int(found.pages))
        let taken = ExifTime(local: String(terminated: time), offset: offset[0] == 0 ? nil : String(terminated: offset))
        header.adopt(Exif(orientation: Int(found.orientation), time: time[0] == 0 ? nil : taken))
        return header
    }

    func decode(_ bytes: UnsafeRawBufferPointer, header: ImageHeader, reduction: Int) throws -> Raster {
        var rgba = [UInt32](repeating: 0, count: header.width * header.height)
        try callCodec(.tiff) {
            codec_tiff_decode(bytes.start, bytes.count, UInt32(header.width), UInt32(header.height), &rgba, $0)
        }
        for index in rgba.indices { rgba[index] = rgba[index].littleEndian }
        return rgba.withUnsafeBytes {
            Raster(width: header.width, height: header.height, fourChannels: $0) { $0 + 255 - $1 }
        }
    }
}
