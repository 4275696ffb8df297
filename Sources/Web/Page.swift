import CPage
import FoundationEssentials
import Platform
import ReadoutCore

/// The page's files, which are built in and hold no data.
enum Page {
    private static let types = [
        "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
        "svg": "image/svg+xml", "png": "image/png", "webmanifest": "application/manifest+json",
    ]

    private static let builtIn: [(name: String, bytes: Data)] = (0..<page_file_count()).map { index in
        let file = page_file(index)
        return (String(cString: file.name), Data(bytes: file.bytes, count: file.count))
    }

    /// The whole phrasebook, as a module.
    private static let phrases = Data("export const phrases = \(JSON.object(Phrasebook.entries).text);\n".utf8)

    /// Changes with any of the files, so that a browser notices an upgrade.
    static let edition = String(builtIn.reduce(phrases) { $0 + $1.bytes }.sha256.prefix(16))

    private static let files: [String: Data] = {
        var files = Dictionary(uniqueKeysWithValues: builtIn)
        files["phrases.js"] = phrases
        files["edition.js"] = Data("export const edition = \(edition.json.text);\n".utf8)
        // A browser looks for a new worker by comparing its bytes, so the edition must be in the file itself.
        let names = ["./"] + files.keys.sorted().filter { $0 != "worker.js" && $0 != "index.html" }
        let facts = "const edition = \(edition.json.text);\nconst files = \(names.json.text);\n"
        files["worker.js"] = Data(facts.utf8) + (files["worker.js"] ?? Data())
        return files
    }()

    static func asset(at path: String) -> Response? {
        let name = path == "/" ? "index.html" : String(path.dropFirst())
        guard let bytes = files[name], let type = types[String(name.split(separator: ".").last ?? "")] else {
            return nil
        }
        return Response(bytes, type: type)
    }
}
