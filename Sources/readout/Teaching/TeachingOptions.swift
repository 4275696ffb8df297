import Operations
import ReadoutCore

extension Option {
    static let field = Option(
        "field", "NAME=VALUE", "A value to find, perhaps followed by @ and the label beside it", repeats: true)
    static let when = Option("when", "NAME=CODE", "The code of the register or page that the photo shows")
    static let setKey = Option(
        "set", "KEY=VALUE", "Set FIELD.KEY, medium or checks, as `template edit` does", repeats: true)
    static let pictures = Option("pictures", "DIR", "Where to write the outlined photo")
}

extension Invocation {
    func wantedFields() throws -> [WantedField] {
        try texts(.field).namedAssignments(for: .field).map(WantedField.init)
    }

    /// The code that `--when` names.
    func page() throws -> WantedField? {
        var page = try texts(.when).namedAssignments(for: .when).map(WantedField.init).first
        page?.isCode = true
        return page
    }

    func keysToSet() throws -> TemplateEdit {
        var edit = TemplateEdit()
        edit.keys = try texts(.setKey).namedAssignments(for: .setKey)
        return edit
    }
}
