import FoundationEssentials
import Operations
import Platform
import ReadoutCore

/// What is known of a request before its body. Names are in lower case.
struct RequestHead {
    let method: String
    let path: String
    let headers: [String: String]
    var query: [String: String]
    let cookies: [String: String]

    /// A length that is no number counts as too long.
    var bodyLength: Int { headers["content-length"].map { UInt32($0).map(Int.init) ?? Int(UInt32.max) } ?? 0 }
    var isReadOnly: Bool { method == "GET" || method == "HEAD" }
}

/// A request from someone who may make it.
struct Request {
    let head: RequestHead
    /// What stands in the path for the route's placeholder.
    let subject: String
    let body: Data
    let token: AccessToken
    let services: Services

    var home: Home { services.home }
    var author: Author { Author(name: token.name, instant: ThisProcess.now) }

    func json(keys: String...) throws -> KeyReader {
        let reader = KeyReader(try JSON(parsing: String(decoding: body, as: UTF8.self)))
        try reader.allow(keys: keys)
        return reader
    }

    func text(_ name: String) -> String? { head.query[name]?.nonBlank }

    func value<Value>(_ name: String, _ parse: (String) throws -> Value) throws -> Value? {
        try Refusal.at(name) { try text(name).map(parse) }
    }

    func integer(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
        try text(name).map { try KeyReader(.number($0), path: name).integer(in: range) }
    }

    func choice<Choice: CaseIterable & RawRepresentable<String>>(_ name: String) throws -> Choice? {
        try text(name).map { try KeyReader(.string($0), path: name).choice() }
    }

    func date(_ name: String) throws -> CivilDate? { try value(name) { try CivilDate(parsing: $0) } }

    /// From the parameters `from` and `to`.
    func period() throws -> Range<CivilDate> {
        guard let first = try date("from"), let end = try date("to") else {
            throw Refusal(cause: "needs-period")
        }
        guard first < end else { throw Refusal(cause: "empty-period") }
        return first..<end
    }

    func isTrue(_ name: String) -> Bool { text(name) == "true" }

    /// Looks up what the path names.
    func found<Value>(_ find: (String) throws -> Value?) throws -> Value {
        do {
            if let value = try find(subject) { return value }
        } catch let refusal as Refusal {
            throw Failure(.notFound, refusal)
        }
        throw Failure(.notFound, Phrase("failure.unknown-subject", ["name": subject]))
    }
}
