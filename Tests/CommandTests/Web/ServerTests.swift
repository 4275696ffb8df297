import FoundationEssentials
import Glibc
import Platform
import ReadoutCore
import Seeded
import Testing

@testable import Web

@Suite struct ServerTests {
    @Test func thePageIsOffUntilAReloadTurnsItOn() throws {
        let site = try Site()
        let daemon = try site.daemon()
        #expect(!daemon.log.contains("the page"))
        try site.configure("web.listen = '0'")
        daemon.send(SIGHUP)
        try daemon.expect("the page is at http://127.0.0.1:")
    }

    @Test func aTakenPortDoesNotStopTheIntake() throws {
        let first = try ServedSite()
        let site = try Site(settings: "web.listen = '\(first.port)'")
        try site.drop(Sample.scrap(1), as: "a.jpg")
        let daemon = try site.start(["watch"])
        try daemon.expect("a.jpg: record 1")
        try eventually("the log names the port") { daemon.log.contains("listen on 127.0.0.1:\(first.port)") }
    }

    @Test func aBodyIsRefusedByItsDeclaredLength() throws {
        let server = try ServedSite()
        let photo = try server.ask("POST /api/photos", headers: ["Content-Length: 200000001"])
        #expect(photo.status == 413 && photo.text.contains("200 MB"))
        #expect(try server.ask("POST /api/records/1/undo", headers: ["Content-Length: 1000001"]).status == 413)
        #expect(try server.ask("POST /api/photos", headers: ["Transfer-Encoding: chunked"], body: Data()).status == 411)
    }

    @Test func stalledClientsAreCappedAndHoldUpNeitherIntakeNorStopping() throws {
        let server = try ServedSite(settings: "web.idle_seconds = 3600")
        let stalled = try (0..<HTTPServer.mostConnections).map { _ in try StalledUpload(to: server) }
        #expect(throws: Mishap.self) { try server.send("GET /") }
        try server.site.drop(Sample.scrap(1), as: "a.jpg")
        try server.daemon.expect("a.jpg: record 1")
        try server.daemon.stop().success()
        #expect(stalled.allSatisfy { $0.isClosed })
    }

    @Test(arguments: ["", "GET / HTTP/1.1\r\nHost: loc", "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"])
    func slowCallersWithoutATokenKeepNobodyOut(start: String) throws {
        let server = try ServedSite(settings: "web.idle_seconds = 3600")
        let upload = try StalledUpload(to: server)
        let strangers = try (0..<2 * HTTPServer.mostConnections).map { _ in
            let stranger = try Caller(port: server.port)
            try stranger.send(start)
            return stranger
        }
        #expect(try server.send("GET /").status == 200 && server.ask("GET /api/records").status == 200)
        try upload.caller.send(String(repeating: "x", count: 1000))
        #expect(upload.caller.receive()?.contains("HTTP/1.1 422") == true)
        withExtendedLifetime(strangers) {}
    }

    @Test func aBusyAddressPushesOutOnlyItself() {
        var seats = Seats(capacity: 3)
        #expect(seats.admit(1, from: "phone") == nil)
        #expect((2...6).map { seats.admit($0, from: "busy") } == [nil, nil, 2, 3, 4])
    }

    @Test func anIdleConnectionIsClosed() throws {
        let server = try ServedSite(settings: "web.idle_seconds = 1")
        #expect(try StalledUpload(to: server).isClosed)
        #expect(try server.ask("GET /api/records").json.text("total") == "0")
    }

    @Test func everyFlagAndErrorHasAPhrase() {
        let known = Set(Phrasebook.entries.map(\.key))
        var keys: [String] = Flag.allCases.map { "flag.\($0.rawValue)" }
        keys += Failure.Code.allCases.map { "error.\($0.rawValue)" }
        keys += Medium.allCases.map { "medium.\($0.rawValue)" }
        #expect(keys.filter { !known.contains($0) } == [])
    }
}

/// An upload that is let in, and never sends its body.
private struct StalledUpload {
    let caller: Caller

    init(to server: ServedSite) throws {
        caller = try Caller(port: server.port)
        let head = [
            "POST /api/photos HTTP/1.1", "Host: localhost", "Authorization: Bearer \(server.token)",
            "Content-Length: 1000", "Expect: 100-continue", "", "",
        ]
        try caller.send(head.joined(separator: "\r\n"))
        guard caller.receive()?.contains("100 Continue") == true else { throw Mishap("the upload was not let in") }
    }

    var isClosed: Bool { caller.receive() == "" }
}
