import Platform
import ReadoutCore

/// One of the servers of `Fixtures/peers.py`, on loopback.
struct Peer {
    let process: Process
    let port: String

    init(_ arguments: FilePath...) throws {
        process = try Process(["python3", Site.project / "Tests/CommandTests/Fixtures/peers.py"] + arguments)
        port = try process.expect("listening on").filter(\.isNumber)
    }
}
