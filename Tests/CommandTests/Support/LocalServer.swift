import Platform
import ReadoutCore
import Seeded

/// Serves a folder over HTTP on loopback.
final class LocalServer {
    let url: String
    private let process: Process

    init(folder: FilePath) throws {
        process = try Process(["sh", "-c", "exec python3 -u -m http.server --bind 127.0.0.1 0 >&2"], folder: folder)
        guard let port = try process.expect("Serving").firstMatch(of: /port (\d+)/)?.1 else {
            throw Mishap(process.log)
        }
        url = "http://127.0.0.1:\(port)"
    }
}
