import CCodecs
import ReadoutCore

/// libheif turns the pixels upright itself, so the EXIF orientation is not applied again.
struct HEICCodec: Codec {
    private static let loaded = Result {
        var heif = HeifLibrary()
        if let problem = codec_heif_bind(&heif) { throw Refusal(verbatim: String(cString: problem)) }
        _ = heif.heif_init(nil)
        return heif
    }

    /// A running daemon keeps the library that it has loaded, so a reload is not enough.
    private static let newerLibraryAdvice = """
        Photos from iOS 18 need a newer libheif. On Debian 12, run: \
        echo 'deb http://deb.debian.org/debian bookworm-backports main' \
        | sudo tee /etc/apt/sources.list.d/bookworm-backports.list && sudo apt update \
        && sudo apt install -t bookworm-backports libheif1 && sudo systemctl restart readout. \
        Then put the photo into the inbox again
        """

    func header(_ bytes: UnsafeRawBufferPointer) throws -> ImageHeader {
        try requireWholeBoxes(bytes)
        return try withPrimaryImage(bytes) { heif, context, image in
            ImageHeader(
                width: Int(heif.heif_image_handle_get_width(image)),
                height: Int(heif.heif_image_handle_get_height(image)),
                exif: exif(of: image, heif), pageCount: Int(heif.heif_context_get_number_of_top_level_images(context)))
        }
    }

    func decode(_ bytes: UnsafeRawBufferPointer, header: ImageHeader, reduction: Int) throws -> Raster {
        try withPrimaryImage(bytes) { heif, _, handle in
            let options = heif.heif_decoding_options_alloc()
            defer { heif.heif_decoding_options_free(options) }
            options?.pointee.convert_hdr_to_8bit = 1
            var image: OpaquePointer?
            try check(heif.heif_decode_image(handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGB, options))
            defer { heif.heif_image_release(image) }
            var stride: Int32 = 0
            guard let plane = heif.heif_image_get_plane_readonly(image, heif_channel_interleaved, &stride) else {
                throw PhotoError.damaged(.heic, "it has no colour pixels")
            }
            let width = Int(heif.heif_image_get_width(image, heif_channel_interleaved))
            let height = Int(heif.heif_image_get_height(image, heif_channel_interleaved))
            var pixels: [UInt8] = []
            pixels.reserveCapacity(width * height * 3)
            for row in 0..<height { pixels += UnsafeBufferPointer(start: plane + row * Int(stride), count: width * 3) }
            return Raster(width: width, height: height, channels: 3, pixels: pixels)
        }
    }

    /// libheif would decode an unfinished file.
    private func requireWholeBoxes(_ bytes: UnsafeRawBufferPointer) throws {
        var position = 0
        while position + 16 <= bytes.count {
            var size = bytes.bigEndian(at: position, length: 4)
            if size == 1 { size = bytes.bigEndian(at: position + 8, length: 8) }
            let isNamed = bytes[position + 4..<position + 8].allSatisfy { (0x61...0x7a).contains($0) }
            guard isNamed, size >= 8 else { return }
            guard size <= bytes.count - position else { throw PhotoError.cutShort(.heic) }
            position += size
        }
    }

    private func exif(of image: OpaquePointer?, _ heif: HeifLibrary) -> Exif {
        var id: heif_item_id = 0
        guard heif.heif_image_handle_get_list_of_metadata_block_IDs(image, "Exif", &id, 1) == 1 else { return Exif() }
        var block = [UInt8](repeating: 0, count: heif.heif_image_handle_get_metadata_size(image, id))
        guard block.count > 4, heif.heif_image_handle_get_metadata(image, id, &block).code == heif_error_Ok else {
            return Exif()
        }
        let skipped = block.withUnsafeBytes { $0.bigEndian(at: 0, length: 4) }
        return Exif(block: block.dropFirst(4 + skipped))
    }

    private func withPrimaryImage<Result>(
        _ bytes: UnsafeRawBufferPointer, _ body: (HeifLibrary, OpaquePointer?, OpaquePointer?) throws -> Result
    ) throws -> Result {
        let heif = try Self.loaded.get()
        let context = heif.heif_context_alloc()
        defer { heif.heif_context_free(context) }
        try check(heif.heif_context_read_from_memory_without_copy(context, bytes.baseAddress, bytes.count, nil))
        var image: OpaquePointer?
        try check(heif.heif_context_get_primary_image_handle(context, &image))
        defer { heif.heif_image_handle_release(image) }
        return try body(heif, context, image)
    }

    private func check(_ error: heif_error) throws {
        guard error.code != heif_error_Ok else { return }
        var cause = String(cString: error.message)
        if cause.contains("Too many auxiliary image references") {
            cause += ". " + Self.newerLibraryAdvice
        }
        throw PhotoError.damaged(.heic, cause)
    }
}
