import Imaging
import Operations
import ReadoutCore

extension Route {
    /// The cookie lets pictures and downloads be plain links, and keeps the token from the page's script.
    static let session = [
        Route("GET", "/api/session", openTo: [.upload, .account]) { try $0.session() },
        Route("POST", "/api/session", openTo: [.upload, .account]) { request in
            try request.session(cookie: (Gate.secret(in: request.head) ?? "", days: 365))
        },
        Route("DELETE", "/api/session", openTo: [.upload, .account]) { try $0.session(cookie: ("", days: 0)) },
    ]
}

extension Request {
    fileprivate func session(cookie: (value: String, days: Int)? = nil) throws -> Response {
        let flagged =
            token.access == .full ? try home.records.count(RecordQuery(statuses: [.flagged])) : nil
        var response = Response(json: [
            "name": token.name, "access": token.access.rawValue, "flagged": flagged, "today": home.today,
            "photo_bytes": Photo.maximumBytes, "account": token.account, "until": token.lastDay,
            "edition": Page.edition,
        ])
        if let cookie {
            response.headers["Set-Cookie"] =
                "\(Gate.cookieName)=\(cookie.value); Max-Age=\(cookie.days * Seconds.day); HttpOnly; SameSite=Strict"
                + (head.headers["origin"]?.hasPrefix("https:") == true ? "; Secure" : "")
        }
        return response
    }
}
