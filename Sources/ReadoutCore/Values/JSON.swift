/// A JSON value whose objects keep their order and whose numbers keep their digits.
public enum JSON: Sendable {
    case null
    case bool(Bool)
    case number(String)
    case string(String)
    case array([JSON])
    case object([(key: String, value: JSON)])

    public subscript(key: String) -> JSON? {
        guard case .object(let members) = self else { return nil }
        return members.first { $0.key == key }?.value
    }

    /// On one line.
    public var text: String { text(separator: ",", colon: ":") }

    /// For people to edit: a line for each key, with lists of points kept together.
    public func indented(by indent: String = "") -> String {
        let inner = indent + "  "
        switch self {
        case .object(let members) where !members.isEmpty:
            let lines = members.map { "\(inner)\(Self.quote($0.key)): \($0.value.indented(by: inner))" }
            return "{\n" + lines.joined(separator: ",\n") + "\n\(indent)}"
        case .array(let items):
            guard case .object = items.first else { fallthrough }
            return "[\n" + items.map { inner + $0.indented(by: inner) }.joined(separator: ",\n") + "\n\(indent)]"
        default:
            return text(separator: ", ", colon: ": ")
        }
    }

    /// The texts before, between and after the items of an object's one list, for a list that is too long to hold.
    public static func frame(ofList key: String) -> (opening: String, separator: String, closing: String) {
        ("{" + quote(key) + ":[", ",", "]}")
    }

    /// An object with the members of both.
    public func merging(_ other: JSON) -> JSON {
        guard case .object(let first) = self, case .object(let second) = other else { return self }
        return .object(first + second)
    }

    public var withoutNulls: JSON {
        guard case .object(let members) = self else { return self }
        return .object(members.filter { if case .null = $0.value { false } else { true } })
    }

    private func text(separator: String, colon: String) -> String {
        switch self {
        case .null: "null"
        case .bool(let value): String(value)
        case .number(let digits): digits
        case .string(let value): Self.quote(value)
        case .array(let items):
            "[" + items.map { $0.text(separator: separator, colon: colon) }.joined(separator: separator) + "]"
        case .object(let members):
            "{"
                + members.map { Self.quote($0.key) + colon + $0.value.text(separator: separator, colon: colon) }
                .joined(separator: separator) + "}"
        }
    }

    /// Escapes more than JSON demands, because the result is also shown in terminals.
    private static func quote(_ text: String) -> String {
        var result = "\""
        for scalar in text.unicodeScalars {
            if scalar.steersDisplay {
                result += "\\u" + String(scalar.value, radix: 16).padded(to: 4, with: "0")
            } else {
                if scalar == "\"" || scalar == "\\" { result += "\\" }
                result.unicodeScalars.append(scalar)
            }
        }
        return result + "\""
    }
}

/// Has a form in the JSON that programs read, which may only ever gain keys.
public protocol JSONConvertible {
    var json: JSON { get }
}

extension JSON: JSONConvertible, ExpressibleByDictionaryLiteral {
    public var json: JSON { self }

    public init(dictionaryLiteral elements: (String, (any JSONConvertible)?)...) {
        self = .object(elements.map { ($0.0, $0.1?.json ?? .null) })
    }
}

extension String: JSONConvertible { public var json: JSON { .string(self) } }
extension Bool: JSONConvertible { public var json: JSON { .bool(self) } }
extension Int: JSONConvertible { public var json: JSON { .number(String(self)) } }
extension Flag: JSONConvertible { public var json: JSON { .string(rawValue) } }
extension Point: JSONConvertible { public var json: JSON { [x, y].json } }

/// A string, so that no reader turns it into a binary fraction.
extension ExactDecimal: JSONConvertible { public var json: JSON { .string(description) } }

extension Double: JSONConvertible {
    public var json: JSON { isFinite ? .number(Int(exactly: self).map(String.init) ?? description) : .null }
}

extension Array: JSONConvertible where Element: JSONConvertible {
    public var json: JSON { .array(map(\.json)) }
}
