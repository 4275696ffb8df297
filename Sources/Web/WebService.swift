import Dispatch
import FoundationEssentials
import Operations
import ReadoutCore

/// What the routes work with.
final class Services: Sendable {
    let home: Home
    let examine: @Sendable (_ bytes: Data, _ sha256: String) throws -> Examination
    let draftEditor: DraftEditor
    private let decoders = DispatchSemaphore(value: 2)

    init(home: Home, examine: @escaping @Sendable (Data, String) throws -> Examination) {
        (self.home, self.examine, draftEditor) = (home, examine, DraftEditor(home: home))
    }

    /// Work on a photo waits its turn, so that many requests take neither the memory nor the inbox's processors.
    func inTurn<Result>(_ work: () throws -> Result) rethrows -> Result {
        decoders.wait()
        defer { decoders.signal() }
        return try work()
    }
}

/// The page and its JSON routes.
public final class WebService: Sendable {
    public let address: String
    private let server: HTTPServer
    private let stopping = DispatchGroup()

    /// Listens from now on. `examine` reads an uploaded photo as the inbox's are read.
    public init(
        home: Home, settings: Settings.Web,
        examine: @escaping @Sendable (_ bytes: Data, _ sha256: String) throws -> Examination
    ) throws {
        let (services, gate) = (Services(home: home, examine: examine), Gate(home: home, settings: settings))
        server = try HTTPServer(settings) { head in
            do {
                return try Self.admit(head, through: gate, to: services)
            } catch {
                return .answer(Response(error))
            }
        }
        address = "http://\(settings.authority(port: server.port))/"
    }

    /// Never waits.
    public func stop() {
        // A global queue's threads ask for a priority that the service may not have, and complain in its log.
        DispatchQueue(label: "readout.web.stop").async(group: stopping) { self.server.stop() }
    }

    /// Whether the requests in hand were done in time, after `stop`.
    public func wait(milliseconds: Int) -> Bool {
        stopping.wait(timeout: .now() + .milliseconds(milliseconds)) == .success
    }

    private static func admit(_ head: RequestHead, through gate: Gate, to services: Services) throws
        -> HTTPServer.Reception
    {
        try gate.checkHost(head)
        guard head.headers["transfer-encoding"] == nil else {
            throw Failure(.lengthRequired, Phrase("failure.needs-length"))
        }
        if head.isReadOnly, head.bodyLength == 0, let asset = Page.asset(at: head.path) {
            return .proceed(isSigned: false) { _ in asset }
        }
        try gate.checkSite(head)
        guard let (route, subject) = Route.find(head) else {
            throw Failure(.notFound, Phrase("failure.unknown-route", ["route": "\(head.method) \(head.path)"]))
        }
        let token = try gate.token(of: head, for: route)
        guard head.bodyLength <= route.bodyLimit else {
            throw Failure(.tooLarge, Phrase("failure.body-too-large", ["megabytes": route.bodyLimit / 1_000_000]))
        }
        return .proceed(isSigned: true) { body in
            do {
                var (head, body) = (head, body)
                // Some programs call any body a form, so only the route for photos looks into one.
                if route.path == "/api/photos", let form = try Form(body, contentType: head.headers["content-type"]) {
                    (head, body) = try form.upload(to: head)
                }
                return try route.handle(
                    Request(head: head, subject: subject, body: body, token: token, services: services))
            } catch {
                return Response(error)
            }
        }
    }
}

/// Sending the photo again would not help.
public struct UnusablePhoto: PhrasedError {
    public let phrase: Phrase

    public init(phrase: Phrase) { self.phrase = phrase }
}
