import FoundationEssentials
import Platform
import ReadoutCore
import Seeded

/// A site whose daemon serves the page on a free port of loopback, and curl to ask it.
final class ServedSite {
    struct Answer {
        let status: Int
        let headers: JSON
        let body: Data

        var text: String { String(decoding: body, as: UTF8.self) }
        var json: JSON { (try? JSON(parsing: text)) ?? .null }

        func header(_ name: String) -> String? { headers.list(name).first?.text() }
    }

    let site: Site
    let daemon: Process
    let port: Int
    /// Has full access, under the name Jana.
    let token: String

    init(templates: [String] = [], settings: String = "") throws {
        site = try Site(templates: templates, settings: "web.listen = '0'\n" + settings)
        token = try site.run("token add Jana").trimmed
        daemon = try site.start(["watch"])
        let line = try daemon.expect("the page is at")
        guard let port = line.firstMatch(of: /http:\/\/127\.0\.0\.1:(\d+)/).flatMap({ Int($0.1) }) else {
            throw Mishap("not on loopback: \(line)")
        }
        self.port = port
    }

    /// `request` is a method and a path. Nothing but `headers` signs it.
    func send(_ request: String, headers: [String] = [], body: Data? = nil) throws -> Answer {
        let (method, path) = (String(request.prefix { $0 != " " }), request.drop { $0 != "/" })
        let (sent, received) = (site.folder / "request", site.folder / "answer")
        try sent.overwrite(body ?? Data())
        try received.overwrite(Data())
        let arguments =
            ["curl", "-sS", "--path-as-is", "-X", method, "-o", received.text, "-w", "%{http_code}%{header_json}"]
            + headers.flatMap { ["-H", $0] } + (body == nil ? [] : ["--data-binary", "@\(sent)"])
            + ["http://127.0.0.1:\(port)\(path)"]
        let report = try Process(arguments.map { FilePath($0) }).finish().success()
        return Answer(
            status: Int(report.prefix(3)) ?? 0, headers: try JSON(parsing: String(report.dropFirst(3))),
            body: try received.data)
    }

    /// As Jana.
    func ask(_ request: String, headers: [String] = [], body: Data? = nil) throws -> Answer {
        try send(request, headers: ["Authorization: Bearer \(token)"] + headers, body: body)
    }

    func post(_ path: String, _ json: JSON) throws -> Answer { try ask("POST " + path, body: Data(json.text.utf8)) }
}
