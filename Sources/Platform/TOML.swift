import CToml
import Glibc
import ReadoutCore

extension KeyReader {
    /// Refusals name the line as well as the key.
    public init(toml text: String) throws {
        var isValid = false
        guard let result = toml_to_json(text, &isValid) else { throw SystemError(code: ENOMEM, action: "read TOML") }
        defer { free(result) }
        guard isValid else { throw Refusal(verbatim: String(cString: result).printable) }
        self.init(try JSON(parsing: String(cString: result))) { path in
            let line = toml_line_of_key(text, path)
            return line == 0 ? path : "line \(line): \(path)"
        }
    }
}
