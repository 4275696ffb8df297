import CSQLite
import FoundationEssentials
import ReadoutCore

/// One row of a result, valid until the next. Its columns are read by name, and the statement must select them.
struct Row {
    private let statement: PreparedStatement

    init(of statement: PreparedStatement) { self.statement = statement }

    /// The value of a statement that selects just one, such as a count.
    var soleInteger: Int? {
        precondition(sqlite3_column_count(statement.handle) == 1, "the statement selects several columns")
        guard sqlite3_column_type(statement.handle, 0) != SQLITE_NULL else { return nil }
        return Int(sqlite3_column_int64(statement.handle, 0))
    }

    func isNull(_ column: StaticString) -> Bool {
        sqlite3_column_type(statement.handle, statement.index(of: column)) == SQLITE_NULL
    }

    func integer(_ column: StaticString) -> Int {
        Int(sqlite3_column_int64(statement.handle, statement.index(of: column)))
    }

    func optionalInteger(_ column: StaticString) -> Int? { isNull(column) ? nil : integer(column) }
    func bool(_ column: StaticString) -> Bool { integer(column) != 0 }
    func id<ID: StoredID>(_ column: StaticString) -> ID { ID(integer(column)) }
    func optionalID<ID: StoredID>(_ column: StaticString) -> ID? { optionalInteger(column).map(ID.init) }
    func instant(_ column: StaticString) -> Instant { Instant(secondsSince1970: integer(column)) }
    func optionalInstant(_ column: StaticString) -> Instant? { optionalInteger(column).map(Instant.init) }
    func day(_ column: StaticString) -> CivilDate { CivilDate(number: integer(column)) }
    func optionalDay(_ column: StaticString) -> CivilDate? { isNull(column) ? nil : day(column) }
    func text(_ column: StaticString) -> String { String(decoding: raw(column), as: UTF8.self) }
    func optionalText(_ column: StaticString) -> String? { isNull(column) ? nil : text(column) }
    func bytes(_ column: StaticString) -> [UInt8] { Array(raw(column)) }
    func decimal(_ column: StaticString) -> ExactDecimal? { optionalText(column).flatMap { ExactDecimal($0) } }

    /// What `encoded` has written.
    func decoded<Value: Decodable>(_ column: StaticString) throws -> Value {
        try JSONDecoder().decode(Value.self, from: Data(raw(column)))
    }

    func code<Code: RawRepresentable<String>>(_ column: StaticString) throws -> Code {
        try Self.code(spelt: text(column))
    }

    func codes<Code: RawRepresentable<String>>(_ column: StaticString) throws -> [Code] {
        try text(column).split(separator: " ").map { try Self.code(spelt: String($0)) }
    }

    private static func code<Code: RawRepresentable<String>>(spelt text: String) throws -> Code {
        guard let code = Code(rawValue: text) else { throw DatabaseError(message: "it holds the unknown code \(text)") }
        return code
    }

    private func raw(_ column: StaticString) -> UnsafeRawBufferPointer {
        let index = statement.index(of: column)
        let start = sqlite3_column_blob(statement.handle, index)
        return UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement.handle, index)))
    }
}
