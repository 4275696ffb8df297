import CJansson

extension JSON {
    /// Foundation's decoder would neither name the line of a mistake nor refuse a repeated key.
    /// Unless `allowsAnyValue`, the text must be an object or a list.
    public init(parsing text: String, allowsAnyValue: Bool = false) throws {
        let flags = JSON_REJECT_DUPLICATES | (allowsAnyValue ? JSON_DECODE_ANY : 0)
        var error = json_error_t()
        guard let root = json_loadb(text, text.utf8.count, Int(flags), &error) else {
            let cause = withUnsafeBytes(of: error.text) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
            throw Refusal(cause: "not-json", ["line": Int(error.line), "problem": cause])
        }
        defer { json_delete(root) }
        self.init(root)
    }

    private init(_ node: UnsafeMutablePointer<json_t>) {
        switch node.pointee.type {
        case JSON_OBJECT:
            let members = sequence(first: json_object_iter(node)) { json_object_iter_next(node, $0) }
            self = .object(
                members.compactMap { $0 }.map {
                    (String(cString: json_object_iter_key($0)), JSON(json_object_iter_value($0)))
                })
        case JSON_ARRAY: self = .array((0..<json_array_size(node)).map { JSON(json_array_get(node, $0)) })
        case JSON_STRING: self = .string(String(cString: json_string_value(node)))
        case JSON_INTEGER: self = Int(json_integer_value(node)).json
        case JSON_REAL: self = json_real_value(node).json
        case JSON_TRUE, JSON_FALSE: self = .bool(node.pointee.type == JSON_TRUE)
        default: self = .null
        }
    }
}
