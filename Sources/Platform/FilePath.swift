import Glibc
import ReadoutCore

/// A path as the file system has it: bytes, which need not be UTF-8 and are never normalised.
public struct FilePath: Hashable, Sendable {
    private static let slash = UInt8(ascii: "/")

    public let bytes: [UInt8]

    public init(bytes: some Sequence<UInt8>) { self.bytes = Array(bytes) }
    public init(_ text: String) { self.init(bytes: text.utf8) }

    public init(cString: UnsafePointer<CChar>) {
        self.init(bytes: UnsafeRawBufferPointer(start: cString, count: strlen(cString)))
    }

    /// Bytes that are not UTF-8 become replacement characters, so this is for showing, not for opening.
    public var text: String { String(decoding: bytes, as: UTF8.self) }

    public var name: FilePath { FilePath(bytes: bytes.split(separator: Self.slash).last ?? []) }

    public var parent: FilePath {
        let end = bytes.lastIndex { $0 != Self.slash } ?? 0
        guard let slash = bytes[..<end].lastIndex(of: Self.slash) else { return bytes.first == Self.slash ? "/" : "." }
        return FilePath(bytes: bytes[..<max(slash, 1)])
    }

    /// An absolute `child` stays as it is.
    public static func / (parent: FilePath, child: FilePath) -> FilePath {
        if child.bytes.first == slash || parent.bytes.isEmpty { return child }
        return FilePath(bytes: parent.bytes + (parent.bytes.last == slash ? [] : [slash]) + child.bytes)
    }

    /// Lengthens the last name; `/` adds another.
    public static func + (path: FilePath, suffix: String) -> FilePath { FilePath(bytes: path.bytes + suffix.utf8) }

    /// True for the folder itself too. It compares the names alone, and follows no link.
    public func isInside(_ folder: FilePath) -> Bool { self == folder || bytes.starts(with: (folder / "").bytes) }

    /// Absolute, with the links of the part that exists followed.
    public var resolved: FilePath {
        guard let real = withCString({ realpath($0, nil) }) else {
            return parent == self ? self : parent.resolved / name
        }
        defer { free(real) }
        return FilePath(cString: real)
    }

    /// The pointer is valid only within `body`.
    public func withCString<Result>(_ body: (UnsafePointer<CChar>) throws -> Result) rethrows -> Result {
        try body(bytes.map(CChar.init(truncatingIfNeeded:)) + [0])
    }
}

extension FilePath: ExpressibleByStringInterpolation, CustomStringConvertible, Comparable {
    public init(stringLiteral text: String) { self.init(text) }

    public var description: String { text.printable }

    public static func < (left: FilePath, right: FilePath) -> Bool { left.bytes.lexicographicallyPrecedes(right.bytes) }
}

extension FilePath: JSONConvertible { public var json: JSON { description.json } }
