import Platform
import ReadoutCore
import Testing

@testable import Operations
@testable import Web

@Suite struct StreamTests {
    /// Together they fill several of the server's blocks, and end in the middle of one.
    private static let pieces = ["", "m³\n", String(repeating: "x", count: 200_000), "", "end\n"]

    private func download(_ pieces: [String], thenFailing fails: Bool, version: FilePath) throws -> Outcome {
        let settings = try #require(try Settings.Web(KeyReader(["listen": "0"])))
        let server = try HTTPServer(settings) { _ in
            .proceed(isSigned: true) { _ in
                var rest = pieces[...]
                let next = { () throws -> String? in
                    if rest.isEmpty, fails { throw Refusal(verbatim: "the meter is gone") }
                    return rest.popFirst()
                }
                return Response(downloading: next, type: "text/csv", name: "a.csv")
            }
        }
        defer { server.stop() }
        return try Process(["curl", "-sS", "--fail-with-body", version, "http://127.0.0.1:\(server.port)/"]).finish()
    }

    @Test(arguments: ["--http1.1", "--http1.0"] as [FilePath])
    func aStreamedAnswerIsWholeOrPlainlyBroken(version: FilePath) throws {
        #expect(try download(Self.pieces, thenFailing: false, version: version).success() == Self.pieces.joined())
        #expect(try download([], thenFailing: false, version: version).success() == "")
        #expect(try download(Self.pieces, thenFailing: true, version: version).status != 0)
        let refused = try download([], thenFailing: true, version: version)
        #expect(refused.errors.contains("400") && refused.output.contains("the meter is gone"))
    }
}
