import Glibc
import Platform
import ReadoutCore
import Testing

/// Reaching the broker, and what it believes of a connection.
@Suite struct BrokerTests {
    private let site: Site
    private let port: String

    init() throws {
        site = try Site(templates: ["water"])
        port = try tool(
            "python3", "-c", "import socket; print(socket.create_server(('127.0.0.1', 0)).getsockname()[1])"
        )
        .trimmed
        try site.run("reading add water 10 --time 2026-01-01")
    }

    private func broker(_ more: String = "") throws -> Process {
        let settings = try site.file(
            "broker.conf", "user root\nallow_anonymous true\nlistener \(port) 127.0.0.1\n" + more)
        let broker = try Process(["mosquitto", "-c", settings])
        try broker.expect("running")
        return broker
    }

    private func subscriber() throws -> Process {
        try Process(["sh", "-c", "exec mosquitto_sub -h 127.0.0.1 -p \(port) -v -t 'readout/#' >&2"])
    }

    /// Runs the daemon once, where `hosts` is all that is known of names.
    private func runOnce(hosts: String) throws -> Outcome {
        let script =
            "mount --bind hosts /etc/hosts && mount --bind names /etc/nsswitch.conf && exec \"$0\" watch --once"
        try site.file("hosts", hosts)
        try site.file("names", "hosts: files\n")
        return try Process(
            ["unshare", "--map-root-user", "--mount", "sh", "-c", FilePath(script), Site.binary],
            environment: site.environment, folder: site.folder
        ).finish()
    }

    @Test func theConnectionThatAPowerCutLeftBehindDoesNotMarkTheSensorsUnavailable() throws {
        let broker = try broker()
        let (cable, listener) = (try Peer("relay", FilePath(port)), try subscriber())
        try site.configure("mqtt = { host = '127.0.0.1', port = \(cable.port) }")
        let first = try site.daemon()
        try listener.expect("status online")
        cable.process.send(SIGSTOP)
        try first.stop(with: SIGKILL)

        try site.configure("mqtt = { host = '127.0.0.1', port = \(port) }")
        let second = try site.daemon()
        try listener.expect("status online")
        // Only now would the broker learn that the first connection is dead.
        try cable.process.stop(with: SIGKILL)
        try site.run("reading add water 11 --time 2026-01-02")
        try listener.expect("state 11")
        #expect(try subscriber().expect("readout/status") == "readout/status online")
        try second.stop().success()
        try broker.stop()
    }

    @Test func eachAddressOfANameIsTried() throws {
        let broker = try broker()
        try site.configure("mqtt = { host = 'localhost', port = \(port) }")
        try runOnce(hosts: "::1 localhost\n127.0.0.2 localhost\n127.0.0.1 localhost\n").success()
        #expect(try subscriber().expect("/state").hasSuffix(" 10.000"))
        try broker.stop()
    }

    @Test func tlsFallsBackToIPv4AndStillChecksTheName() throws {
        let (key, certificate) = (site.folder / "key.pem", site.folder / "certificate.pem")
        try tool(
            "openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=broker", "-keyout", key, "-out",
            certificate)
        let broker = try broker("certfile \(certificate)\nkeyfile \(key)\n")
        let hosts = "::1 broker other\n127.0.0.1 broker other\n"
        for (host, status) in [("broker", 0), ("other", 1)] {
            try site.configure("mqtt = { host = '\(host)', port = \(port), ca_file = '\(certificate)' }")
            let outcome = try runOnce(hosts: hosts)
            #expect(outcome.status == status, "\(outcome.errors)")
        }
        try broker.stop()
    }

    @Test func aLocalNameThatIsNotFoundPointsToMDNS() throws {
        try site.configure("mqtt.host = 'homeassistant.local'")
        #expect(try runOnce(hosts: "").errors.contains("sudo apt install libnss-mdns"))
    }
}
