import FoundationEssentials
import Imaging
import Operations
import Platform
import ReadoutCore

struct Response {
    enum Body {
        case whole(Data)
        case streamed(BodyStream)
    }

    var status = 200
    let body: Body
    var headers = [
        "Content-Security-Policy":
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
            + "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
    ]

    init(_ body: Data, type: String) {
        self.body = .whole(body)
        headers["Content-Type"] = type
    }

    /// `next` gives the next piece, or nil at the end. If its first call throws, the answer is that error. A later throw
    /// breaks the connection, so that a cut answer never looks whole.
    init(streaming next: @escaping () throws -> String?, type: String) {
        body = .streamed(BodyStream(next))
        headers["Content-Type"] = type
    }

    init(json: JSON, status: Int = 200) {
        self.init(Data((json.text + "\n").utf8), type: "application/json")
        self.status = status
    }

    init(picture: Raster) throws { self.init(try picture.jpeg(), type: "image/jpeg") }

    init(download body: Data, type: String, name: String) {
        self.init(body, type: type)
        offerToSave(as: name)
    }

    init(download file: DownloadFile) {
        let types = [
            "pdf": "application/pdf", "zip": "application/zip",
            "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        ]
        let type = types[String(file.name.split(separator: ".").last ?? "")] ?? "application/octet-stream"
        self.init(download: file.bytes, type: type, name: file.name)
    }

    /// A streamed answer that browsers save as a file.
    init(downloading next: @escaping () throws -> String?, type: String, name: String) {
        self.init(streaming: next, type: type)
        offerToSave(as: name)
    }

    /// An object with one list, which is sent as it is made.
    init(list items: Batches<some JSONConvertible>, named key: String) {
        let frame = JSON.frame(ofList: key)
        let text = items.text(opening: frame.opening, separator: frame.separator, closing: frame.closing + "\n") {
            $0.json.text
        }
        self.init(streaming: text, type: "application/json")
    }

    init(_ error: any Error) {
        let failure = Failure(error)
        let reason: JSON = [
            "error": failure.phrase.description, "code": failure.code.rawValue, "phrase": failure.phrase,
        ]
        self.init(json: reason.merging(failure.details), status: failure.code.status)
        if failure.code == .unauthorized { headers["WWW-Authenticate"] = "Bearer" }
    }

    private mutating func offerToSave(as name: String) {
        let encoded = name.utf8.map { "%" + String($0, radix: 16).padded(to: 2, with: "0") }.joined()
        headers["Content-Disposition"] = "attachment; filename*=UTF-8''" + encoded
    }
}
