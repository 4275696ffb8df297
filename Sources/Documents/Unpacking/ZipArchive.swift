import CZip
import FoundationEssentials
import ReadoutCore

/// A zip file in memory, read with libzip.
final class ZipArchive {
    private static let bytesPerStep = 1 << 16

    private let bytes: UnsafeMutableRawBufferPointer
    private let handle: OpaquePointer
    /// What may still be unpacked. The sizes that an archive states can be false, so the bytes are counted too.
    private var allowance: Int
    private let tooLarge: Refusal

    /// `limit` is the most bytes that all its parts together may unpack to.
    init(_ file: Data, limit: Int) throws {
        let bytes = UnsafeMutableRawBufferPointer.allocate(byteCount: file.count, alignment: 1)
        file.copyBytes(to: bytes)
        let source = zip_source_buffer_create(bytes.baseAddress, zip_uint64_t(bytes.count), 0, nil)
        guard let source, let handle = zip_open_from_source(source, ZIP_RDONLY, nil) else {
            zip_source_free(source)
            bytes.deallocate()
            throw Self.damage
        }
        (self.bytes, self.handle, allowance) = (bytes, handle, limit)
        tooLarge = Refusal(cause: "workbook-too-large", ["megabytes": limit / 1_000_000])
    }

    deinit {
        zip_discard(handle)
        bytes.deallocate()
    }

    static var damage: Refusal { Refusal(cause: "damaged-workbook") }

    func has(_ name: String) -> Bool { zip_name_locate(handle, name, ZIP_FL_NOCASE) >= 0 }

    /// Hands over the part's content a piece at a time.
    func unpack(_ name: String, to take: (ArraySlice<CChar>) throws -> Void) throws {
        var facts = zip_stat_t()
        guard zip_stat(handle, name, ZIP_FL_NOCASE, &facts) == 0 else { throw Self.damage }
        guard facts.size <= allowance else { throw tooLarge }
        guard let part = zip_fopen(handle, name, ZIP_FL_NOCASE) else { throw Self.damage }
        defer { zip_fclose(part) }
        var buffer = [CChar](repeating: 0, count: Self.bytesPerStep)
        while case let count = Int(zip_fread(part, &buffer, zip_uint64_t(buffer.count))), count != 0 {
            guard count > 0 else { throw Self.damage }
            allowance -= count
            guard allowance >= 0 else { throw tooLarge }
            try take(buffer[..<count])
        }
    }
}
