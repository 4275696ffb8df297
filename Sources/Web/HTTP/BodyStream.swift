/// A body that is made piece by piece while it is sent, so that a large answer is never held whole.
final class BodyStream {
    private let next: () throws -> String?
    private var unsent: ArraySlice<UInt8> = []
    private var hasEnded = false

    /// `next` gives the next piece, or nil at the end.
    init(_ next: @escaping () throws -> String?) { self.next = next }

    /// Makes a piece unless one is waiting.
    func prepare() throws {
        while unsent.isEmpty, !hasEnded {
            let piece = try next()
            hasEnded = piece == nil
            unsent = ArraySlice((piece ?? "").utf8)
        }
    }

    /// Fewer bytes than `limit` only at the end.
    func take(upTo limit: Int) throws -> [UInt8] {
        var bytes: [UInt8] = []
        while bytes.count < limit {
            try prepare()
            if hasEnded { break }
            let part = unsent.prefix(limit - bytes.count)
            bytes += part
            unsent = unsent.dropFirst(part.count)
        }
        return bytes
    }
}
