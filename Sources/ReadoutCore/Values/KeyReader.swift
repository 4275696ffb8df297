/// Reads typed values from a file that a person wrote, and refuses wrong ones by their key.
public struct KeyReader {
    public let value: JSON
    /// Such as `fields[0].digits`.
    public let path: String
    private let locate: (String) -> String

    /// `locate` turns a key's path into the place that messages name.
    public init(_ value: JSON, path: String = "", locate: @escaping (String) -> String = { $0 }) {
        self.value = value
        self.path = path
        self.locate = locate
    }

    /// With this key's place in front.
    public func refusal(cause code: String, _ facts: JSON = [:]) -> Refusal {
        let refusal = Refusal(cause: code, facts)
        return path.isEmpty ? refusal : refusal.at(locate(path).printable)
    }

    /// Nil for a key that is absent or null.
    public subscript(key: String) -> KeyReader? {
        guard let member = value[key] else { return nil }
        if case .null = member { return nil }
        return child(key, member)
    }

    /// Refuses a key that is absent or null.
    public func required(_ key: String) throws -> KeyReader {
        guard let member = self[key] else { throw child(key, .null).refusal(cause: "missing-key") }
        return member
    }

    /// Refuses any other key, since it is probably misspelled.
    public func allow(keys known: [String]) throws {
        guard case .object(let members) = value else { throw refusal(cause: "not-a-group") }
        if let stranger = members.first(where: { !known.contains($0.key) }) {
            throw child(stranger.key, stranger.value)
                .refusal(cause: "unknown-member", ["keys": known])
        }
    }

    public func string() throws -> String {
        guard case .string(let text) = value else { throw refusal(cause: "not-a-string") }
        return text
    }

    public func bool() throws -> Bool {
        guard case .bool(let flag) = value else { throw refusal(cause: "not-a-boolean") }
        return flag
    }

    public func integer(in range: ClosedRange<Int>) throws -> Int {
        guard case .number(let digits) = value, let number = Int(digits), range.contains(number) else {
            throw refusal(cause: "not-an-integer", ["least": range.lowerBound, "most": range.upperBound])
        }
        return number
    }

    public func double(in range: ClosedRange<Double>) throws -> Double {
        guard case .number(let digits) = value, let number = Double(digits), range.contains(number) else {
            throw refusal(cause: "number-out-of-range", ["least": range.lowerBound, "most": range.upperBound])
        }
        return number
    }

    public func decimal() throws -> ExactDecimal {
        switch value {
        case .number(let digits), .string(let digits):
            let parts = digits.split(separator: "e", omittingEmptySubsequences: false)
            let exponent = parts.count == 2 ? Int(parts[1]) : parts.count == 1 ? 0 : nil
            if let exponent, (-9...0).contains(exponent), let number = ExactDecimal(parts[0]) {
                return number * .powerOfTen(exponent)
            }
        default: break
        }
        throw refusal(cause: "not-an-exact-number", ["digits": ExactDecimal.maximumDigits])
    }

    public func choice<Choice: CaseIterable & RawRepresentable<String>>() throws -> Choice {
        guard let choice = Choice(rawValue: try string()) else {
            throw refusal(cause: "not-a-choice", ["choices": Choice.choices])
        }
        return choice
    }

    public func list(count: ClosedRange<Int>) throws -> [KeyReader] {
        guard case .array(let items) = value, count.contains(items.count) else {
            if count.count == 1 { throw refusal(cause: "not-a-list.exact", ["size": count.lowerBound]) }
            throw refusal(cause: "not-a-list", ["least": count.lowerBound, "most": count.upperBound])
        }
        return items.enumerated().map { KeyReader($1, path: "\(path)[\($0)]", locate: locate) }
    }

    /// Hands the text to `parse`, and names this key in what that refuses.
    public func parsed<Value>(_ parse: (String) throws -> Value) throws -> Value {
        let text = try string()
        return try Refusal.at(locate(path).printable) { try parse(text) }
    }

    private func child(_ key: String, _ member: JSON) -> KeyReader {
        KeyReader(member, path: path.isEmpty ? key : "\(path).\(key)", locate: locate)
    }
}
