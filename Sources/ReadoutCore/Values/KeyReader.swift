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
    public func refusal(_ reason: String) -> Refusal {
        Refusal(path.isEmpty ? reason : "\(locate(path).printable): \(reason)")
    }

    /// Nil for a key that is absent or null.
    public subscript(key: String) -> KeyReader? {
        guard let member = value[key] else { return nil }
        if case .null = member { return nil }
        return child(key, member)
    }

    /// Refuses a key that is absent or null.
    public func required(_ key: String) throws -> KeyReader {
        guard let member = self[key] else { throw child(key, .null).refusal("is missing") }
        return member
    }

    /// Refuses any other key, since it is probably misspelled.
    public func allow(keys known: [String]) throws {
        guard case .object(let members) = value else { throw refusal("must be a group of keys with values") }
        if let stranger = members.first(where: { !known.contains($0.key) }) {
            throw child(stranger.key, stranger.value)
                .refusal("unknown key; the keys here are \(known.joined(separator: ", "))")
        }
    }

    public func string() throws -> String {
        guard case .string(let text) = value else { throw refusal("must be text in quotes") }
        return text
    }

    public func bool() throws -> Bool {
        guard case .bool(let flag) = value else { throw refusal("must be true or false, without quotes") }
        return flag
    }

    public func integer(in range: ClosedRange<Int>) throws -> Int {
        guard case .number(let digits) = value, let number = Int(digits), range.contains(number) else {
            throw refusal("must be a whole number from \(range.lowerBound) to \(range.upperBound), without quotes")
        }
        return number
    }

    public func double(in range: ClosedRange<Double>) throws -> Double {
        guard case .number(let digits) = value, let number = Double(digits), range.contains(number) else {
            throw refusal("must be a number from \(range.lowerBound.json.text) to \(range.upperBound.json.text)")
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
        throw refusal("must be a number of at most \(ExactDecimal.maximumDigits) digits, with a point for decimals")
    }

    public func choice<Choice: CaseIterable & RawRepresentable<String>>() throws -> Choice {
        guard let choice = Choice(rawValue: try string()) else { throw refusal("must be one of \(Choice.choices)") }
        return choice
    }

    public func list(count: ClosedRange<Int>) throws -> [KeyReader] {
        guard case .array(let items) = value, count.contains(items.count) else {
            let size = count.count == 1 ? "\(count.lowerBound)" : "\(count.lowerBound) to \(count.upperBound)"
            throw refusal("must be a list of \(size) entries")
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
