/// The number that the database gave a thing. Each kind of thing has a type of its own, so that none passes for another.
/// It is printed and stored as the bare number.
public protocol StoredID: Hashable, Comparable, Sendable, Codable, CustomStringConvertible, JSONConvertible {
    var number: Int { get }
    init(_ number: Int)
}

extension StoredID {
    /// Of a thing that is not stored yet. It comes before every other id.
    public static var unsaved: Self { Self(0) }

    public var description: String { String(number) }
    public var json: JSON { number.json }

    public init(from decoder: any Decoder) throws { self.init(try Int(from: decoder)) }
    public func encode(to encoder: any Encoder) throws { try number.encode(to: encoder) }

    public static func < (left: Self, right: Self) -> Bool { left.number < right.number }
}

/// The number by which people know a record.
public struct RecordID: StoredID {
    public let number: Int
    public init(_ number: Int) { self.number = number }
}

/// Outlasts any renaming. What people call a meter's id is `Meter.code`.
public struct MeterID: StoredID {
    public let number: Int
    public init(_ number: Int) { self.number = number }
}

/// One of the devices that have served as a meter in turn.
public struct DeviceID: StoredID {
    public let number: Int
    public init(_ number: Int) { self.number = number }
}

/// Of a template, or of the plain counter. It outlasts any renaming, and is the same for all versions.
public struct DeviceTypeID: StoredID {
    public let number: Int
    public init(_ number: Int) { self.number = number }
}

/// One version of one template. A later version has a higher id, whatever its template.
public struct VersionID: StoredID {
    public let number: Int
    public init(_ number: Int) { self.number = number }
}

/// Outlasts any renaming, and is the same in all versions of its template.
public struct FieldID: StoredID {
    public let number: Int
    public init(_ number: Int) { self.number = number }
}
