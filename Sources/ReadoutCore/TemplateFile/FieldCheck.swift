/// A relation between sums of fields and constants, such as `total = good + rejected`.
public struct FieldCheck: Hashable, Sendable, CustomStringConvertible {
    private enum Relation: String, CaseIterable {
        case atMost = "<="
        case atLeast = ">="
        case equal = "="
        case below = "<"
        case above = ">"
    }

    private struct Term: Hashable {
        var isNegative: Bool
        var operand: String
    }

    private var left: [Term]
    private var relation: Relation
    private var right: [Term]

    public init(_ text: String) throws {
        let advice = Refusal(cause: "not-a-check", ["text": text])
        guard let relation = Relation.allCases.first(where: { text.contains($0.rawValue) }) else { throw advice }
        let sides = try text.split(separator: relation.rawValue, omittingEmptySubsequences: false).map { side in
            // A hyphen may be part of a field's name, so a minus needs spaces around it.
            try side.replacing(" - ", with: "+\0").split(separator: "+", omittingEmptySubsequences: false).map {
                guard let operand = $0.trimmingPrefix("\0").nonBlank else { throw advice }
                return Term(isNegative: $0.hasPrefix("\0"), operand: operand)
            }
        }
        guard sides.count == 2 else { throw advice }
        (left, self.relation, right) = (sides[0], relation, sides[1])
    }

    public var fieldNames: [String] { (left + right).map(\.operand).filter { ExactDecimal($0) == nil } }

    /// Nil when a value is missing.
    public func holds(for values: [String: ExactDecimal]) -> Bool? {
        func sum(_ terms: [Term]) -> ExactDecimal? {
            terms.reduce(ExactDecimal.zero) { (total: ExactDecimal?, term) in
                guard let total, let value = ExactDecimal(term.operand) ?? values[term.operand] else { return nil }
                return term.isNegative ? total - value : total + value
            }
        }
        guard let left = sum(left), let right = sum(right) else { return nil }
        return switch relation {
        case .equal: left == right
        case .atMost: left <= right
        case .atLeast: left >= right
        case .below: left < right
        case .above: left > right
        }
    }

    public mutating func renameField(_ old: String, to new: String) {
        func renamed(_ term: Term) -> Term {
            term.operand == old ? Term(isNegative: term.isNegative, operand: new) : term
        }
        (left, right) = (left.map(renamed), right.map(renamed))
    }

    public var description: String {
        func text(_ terms: [Term]) -> String {
            terms.enumerated().map { ($0 == 0 ? "" : $1.isNegative ? " - " : " + ") + $1.operand }.joined()
        }
        return "\(text(left)) \(relation.rawValue) \(text(right))"
    }
}
