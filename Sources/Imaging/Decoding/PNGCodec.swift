import CCodecs

struct PNGCodec: Codec {
    /// Walks the chunks to the end mark, so that a file still being written is told from a whole one.
    func header(_ bytes: UnsafeRawBufferPointer) throws -> ImageHeader {
        var header = ImageHeader()
        var position = 8
        while position + 12 <= bytes.count {
            let length = bytes.bigEndian(at: position, length: 4)
            let body = position + 8
            guard body + length + 4 <= bytes.count, bytes[position + 4] != 0 else { break }
            switch String(decoding: bytes[position + 4..<body], as: UTF8.self) {
            case "IHDR" where length >= 8 && position == 8:
                header.width = bytes.bigEndian(at: body, length: 4)
                header.height = bytes.bigEndian(at: body + 4, length: 4)
            case "eXIf": header.adopt(Exif(block: bytes[body..<body + length]))
            case "IEND": return header
            default: break
            }
            position = body + length + 4
        }
        throw PhotoError.cutShort(.png)
    }

    func decode(_ bytes: UnsafeRawBufferPointer, header: ImageHeader, reduction: Int) throws -> Raster {
        // libpng keeps the structure's address between calls.
        let image = UnsafeMutablePointer<png_image>.allocate(capacity: 1)
        image.initialize(to: png_image())
        defer {
            png_image_free(image)
            image.deallocate()
        }
        image.pointee.version = UInt32(PNG_IMAGE_VERSION)
        if png_image_begin_read_from_memory(image, bytes.baseAddress, bytes.count) != 0 {
            image.pointee.format = codec_png_rgb
            image.pointee.flags |= UInt32(PNG_IMAGE_FLAG_16BIT_sRGB)
            let (width, height) = (Int(image.pointee.width), Int(image.pointee.height))
            var white = png_color(red: 255, green: 255, blue: 255)
            var pixels = [UInt8](repeating: 255, count: width * height * 3)
            if png_image_finish_read(image, &white, &pixels, 0, nil) != 0 {
                return Raster(width: width, height: height, channels: 3, pixels: pixels)
            }
        }
        let message = withUnsafeBytes(of: image.pointee.message) { String(terminated: $0.bindMemory(to: CChar.self)) }
        throw PhotoError.damaged(.png, message)
    }
}
