import CPage
import FoundationEssentials

/// The page's files, which are built in and hold no data.
enum Page {
    private static let types = [
        "html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
        "svg": "image/svg+xml",
    ]

    static func asset(at path: String) -> Response? {
        let name = path == "/" ? "index.html" : String(path.dropFirst())
        let file = page_file(name)
        guard let bytes = file.bytes, let type = types[String(name.split(separator: ".").last ?? "")] else {
            return nil
        }
        return Response(Data(bytes: bytes, count: file.count), type: type)
    }
}
