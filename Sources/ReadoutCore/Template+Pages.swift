/// Displays that cycle through registers, and screens with pages. A *selector* is a field that shows which of them is on
/// the display, such as the code `1.8.1`. Other fields name it in their `when`.
extension Template {
    /// Whether any field is on the display only at times.
    public var hasPages: Bool { fields.contains { !$0.when.isEmpty } }

    /// The values of a field on which others depend. Empty unless it is a selector.
    public func pageCodes(of name: String) -> [String] { fields.compactMap { $0.when[name] }.distinct }

    /// Whether the field is on the display. `value` gives what a selector shows; one with no value rules nothing out.
    public func isShown(_ field: Field, value: (String) -> String?) -> Bool {
        field.when.allSatisfy { name, code in
            guard let shown = value(name) else { return true }
            if self.field(named: name)?.isNumeric == true { return ExactDecimal(shown) == ExactDecimal(code) }
            return Self.plain(shown) == Self.plain(code)
        }
    }

    /// The other fields that are read alike in the same place, as the registers of one display are.
    func twins(of field: Field) -> [Field] {
        func manner(_ field: Field) -> [AnyHashable?] {
            [
                references[0].placements[field.name], field.kind, field.digits, field.decimals, field.notation,
                field.unit,
            ]
        }
        return fields.filter { $0.name != field.name && !$0.when.isEmpty && manner($0) == manner(field) }
    }

    /// Refuses a `when` that could never be decided.
    func checkConditions(of field: Field) throws {
        for (name, code) in field.when.sorted(by: { $0.key < $1.key }) {
            guard let selector = self.field(named: name), name != field.name else {
                throw Refusal(cause: "unknown-selector", ["field": name])
            }
            guard selector.when.isEmpty, !selector.optional else {
                throw Refusal(cause: "selector-is-conditional", ["field": name])
            }
            if selector.isNumeric, ExactDecimal(code) == nil {
                throw Refusal(cause: "code-is-no-number", ["field": name, "text": code])
            }
            if let pattern = selector.pattern, try !Pattern(pattern).matches(code) {
                throw Refusal(cause: "code-mismatch", ["text": code, "field": name, "pattern": pattern])
            }
        }
    }

    private static func plain(_ text: String) -> String { text.lowercased().filter { !$0.isWhitespace } }
}
