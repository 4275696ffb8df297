import FoundationEssentials
import Glibc
import Platform
import ReadoutCore

extension FilePath {
    var data: Data { get throws { try read(limit: 1 << 30) } }
    var contents: String { get throws { String(decoding: try data, as: UTF8.self) } }

    func write(_ text: String) throws { try overwrite(Data(text.utf8)) }

    /// In place, as most programs do.
    func overwrite(_ bytes: Data) throws { try OpenFile(self, flags: O_WRONLY | O_CREAT | O_TRUNC).write(bytes) }
    func append(_ bytes: Data) throws { try OpenFile(self, flags: O_WRONLY | O_CREAT | O_APPEND).write(bytes) }
}

extension String {
    var lines: [String] { split(whereSeparator: \.isNewline).map(String.init) }

    func occurrences(of text: String) -> Int { ranges(of: text).count }
}

extension JSON {
    static func lines(_ text: String) throws -> [JSON] { try text.lines.map { try JSON(parsing: $0) } }

    /// The value at a path of keys, spelled without quotes. Nil for null.
    func text(_ keys: String...) -> String? {
        switch keys.reduce(self, { $0[$1] ?? .null }) {
        case .null: nil
        case .string(let text): text
        case let other: other.text
        }
    }

    func list(_ key: String) -> [JSON] { if case .array(let items) = self[key] { items } else { [] } }
    func field(_ name: String) -> JSON { list("fields").first { $0.text("name") == name } ?? .null }

    var id: String { text("id") ?? "" }
    var status: String? { text("status") }
    var reading: String? { field("reading").text("value") }
    var flags: [String] { list("flags").compactMap { $0.text() } }
}

extension [JSON] {
    func texts(_ key: String) -> [String?] { map { $0.text(key) } }
}
