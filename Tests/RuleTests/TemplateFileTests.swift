import ReadoutCore
import Testing

@Suite struct TemplateFileTests {
    private static let file = """
        {"name": "gas", "photo": "a.jpg", "checks": ["reading >= 0"], "fields": [
          {"name": "reading", "kind": "drums", "region": [[0, 0], [90, 0], [90, 20], [0, 20]], "digits": 8, "decimals": 3, "max": 0.1,
           "dials": [{"center": [5, 50], "zero": [5, 40], "clockwise": false}]},
          {"name": "serial", "kind": "text", "region": [[0, 30], [90, 30], [90, 40], [0, 40]], "pattern": "[0-9]+", "identifies": true}
        ]}
        """

    @Test func whatIsWrittenIsReadBack() throws {
        let template = try Template(JSON(parsing: Self.file))
        #expect(try Template(JSON(parsing: template.json.indented())) == template)
        #expect(template.fields[0].max?.description == "0.1")
    }

    @Test(arguments: [
        ("\"gas\"", "\"../gas\"", "name: \"../gas\" must start with a letter"),
        ("\"digits\": 8", "\"digits\": \"8\"", "fields[0].digits: must be a whole number"),
        ("\"digits\": 8, ", "", "fields[0].digits: is missing"),
        ("\"decimals\"", "\"decimal\"", "fields[0].decimal: unknown key"),
        ("\"drums\"", "\"wheels\"", "fields[0].kind: must be one of drums"),
        ("\"serial\"", "\"Status\"", "fields[1].name: \"Status\" is a column"),
        ("\"serial\"", "\"reading\"", "fields[1].name: two fields"),
        ("[0-9]+", "[0-9", "fields[1].pattern: is not a regular expression"),
        ("[90, 0], [90, 20]", "[90, 20], [90, 0]", "fields[0].region: the corners must go"),
        ("reading >= 0", "serial >= 0", "checks[0]: \"serial\" is not a numeric"),
        ("true}", "true},", "line 5: not valid JSON"),
    ])
    func aMistakeIsRefusedWithItsKey(old: String, new: String, message: String) {
        #expect(refusal { try Template(JSON(parsing: Self.file.replacing(old, with: new))) }.hasPrefix(message))
    }

    @Test func checksAreExact() throws {
        let check = try FieldCheck("net-total = gross - tare + 0.1")
        let values = try ["net-total": "0.3", "gross": "0.5", "tare": "0.3"].mapValues(number)
        #expect(
            check.holds(for: values) == true && check.holds(for: values.mapValues { $0 + .one }) == false
                && check.holds(for: [:]) == nil)
    }
}
