import CSQLite
import FoundationEssentials
import ReadoutCore

/// What can stand for a `?` in a statement.
protocol SQLValue {
    func bind(to statement: OpaquePointer?, at index: Int32) -> Int32
}

/// SQLITE_TRANSIENT, a macro that Swift does not import.
private let copyNow = unsafeBitCast(-1, to: sqlite3_destructor_type.self)

extension Int: SQLValue {
    func bind(to statement: OpaquePointer?, at index: Int32) -> Int32 {
        sqlite3_bind_int64(statement, index, Int64(self))
    }
}

extension StoredID {
    func bind(to statement: OpaquePointer?, at index: Int32) -> Int32 { number.bind(to: statement, at: index) }
}

extension RecordID: SQLValue {}
extension MeterID: SQLValue {}
extension DeviceID: SQLValue {}
extension DeviceTypeID: SQLValue {}
extension VersionID: SQLValue {}
extension FieldID: SQLValue {}

extension Instant: SQLValue {
    func bind(to statement: OpaquePointer?, at index: Int32) -> Int32 {
        secondsSince1970.bind(to: statement, at: index)
    }
}

extension Bool: SQLValue {
    func bind(to statement: OpaquePointer?, at index: Int32) -> Int32 { (self ? 1 : 0).bind(to: statement, at: index) }
}

extension String: SQLValue {
    func bind(to statement: OpaquePointer?, at index: Int32) -> Int32 {
        sqlite3_bind_text(statement, index, self, Int32(utf8.count), copyNow)
    }
}

extension ExactDecimal: SQLValue {
    func bind(to statement: OpaquePointer?, at index: Int32) -> Int32 { description.bind(to: statement, at: index) }
}

extension [UInt8]: SQLValue {
    func bind(to statement: OpaquePointer?, at index: Int32) -> Int32 {
        sqlite3_bind_blob(statement, index, self, Int32(count), copyNow)
    }
}

/// The one way in which a value is stored as JSON. `Row.decoded` reads it.
func encoded(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(value), as: UTF8.self)
}

func joined(_ codes: [some RawRepresentable<String>]) -> String { codes.map(\.rawValue).joined(separator: " ") }
