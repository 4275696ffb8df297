import Platform
import ReadoutCore
import Testing

@testable import Web

/// Holds docs/reference/openapi.yaml against the daemon.
@Suite struct OpenAPITests {
    private static let fixtures = Site.project / "Tests/CommandTests/Fixtures"

    @Test func itHasEveryRouteAndNoOtherEachWithItsTokens() throws {
        let described = Set(try tool("/usr/bin/python3", Self.fixtures / "api_client.py").lines)
        var served: Set<String> = []
        for route in Route.all {
            let roles = route.guests.union([.full]).map(\.rawValue).sorted().joined(separator: " ")
            served.insert("\(route.method) \(route.path) \(roles)")
        }
        #expect(served.symmetricDifference(described) == [])
    }

    @Test func itHasEveryCode() throws {
        func described(_ schema: FilePath) throws -> Set<String> {
            Set(try tool("/usr/bin/python3", Self.fixtures / "api_client.py", schema).lines)
        }
        #expect(try described("Flag") == Set(Flag.allCases.map(\.rawValue)))
        #expect(try described("ErrorCode") == Set(Failure.Code.allCases.map(\.rawValue)))
        #expect(try described("ReminderKind") == Set(Reminder.Kind.allCases.map(\.rawValue)))
        #expect(try described("Medium") == Set(Medium.allCases.map(\.rawValue)))
    }

    @Test func realAnswersFitIt() throws {
        let mailbox = try Site()
        let mail = try Process(["/usr/bin/python3", Self.fixtures / "mail_server.py", "none", mailbox.folder])
        let port = try mail.expect("listening on").filter(\.isNumber)
        let server = try ServedSite(settings: mailSettings(port: port))
        defer { withExtendedLifetime((mailbox, mail, server)) {} }
        let tour = try Process([
            "/usr/bin/python3", Self.fixtures / "api_tour.py", FilePath(String(server.port)), FilePath(server.token),
        ]).finish()
        #expect(tour.status == 0, "\(tour.errors)")
    }
}
