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

    private static let cycling = """
        {"name": "two", "photo": "a.jpg", "mirrored": true, "fields": [
          {"name": "code", "kind": "text", "region": [[0, 30], [90, 30], [90, 40], [0, 40]], "pattern": "T[0-9]"},
          {"name": "run", "kind": "segments", "region": [[0, 0], [90, 0], [90, 20], [0, 20]], "notation": "hours", "when": {"code": "T1"}},
          {"name": "clock", "kind": "drums", "dials": [{"center": [5, 50], "zero": [5, 40]}], "ignore_labels": true}
        ]}
        """

    @Test func pagesNotationsAndDialsAloneAreReadBack() throws {
        let template = try Template(JSON(parsing: Self.cycling))
        #expect(try Template(JSON(parsing: template.json.indented())) == template)
        #expect(template.isMirrored && template.pageCodes(of: "code") == ["T1"] && template.fields[2].digits == nil)
    }

    @Test(arguments: [
        ("{\"code\": \"T1\"}", "{\"page\": \"T1\"}", "fields[1].when: \"page\" is not another field"),
        ("{\"code\": \"T1\"}", "{\"run\": 1}", "fields[1].when: \"run\" is not another field"),
        ("{\"code\": \"T1\"}", "\"T1\"", "fields[1].when: must name a field"),
        ("\"T1\"", "\"1.8.1\"", "fields[1].when: \"1.8.1\" does not match"),
        ("\"T[0-9]\"", "\"T[0-9]\", \"optional\": true", "fields[1].when: code must always be read"),
        ("\"ignore_labels\": true", "\"digits\": 4", "fields[2].digits: counts drums"),
        ("\"ignore_labels\": true", "\"decimals\": 2", "fields[2].decimals: must be a whole number from 0 to 1"),
        ("\"hours\"", "\"hours\", \"decimals\": 2", "fields[1].decimals: does not go with hours"),
    ])
    func aMistakeInTheseIsRefusedToo(old: String, new: String, message: String) {
        #expect(refusal { try Template(JSON(parsing: Self.cycling.replacing(old, with: new))) }.hasPrefix(message))
    }

    @Test func checksAreExact() throws {
        let check = try FieldCheck("net-total = gross - tare + 0.1")
        let values = try ["net-total": "0.3", "gross": "0.5", "tare": "0.3"].mapValues(number)
        #expect(
            check.holds(for: values) == true && check.holds(for: values.mapValues { $0 + .one }) == false
                && check.holds(for: [:]) == nil)
    }
}
