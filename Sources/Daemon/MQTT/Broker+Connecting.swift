import FoundationEssentials
import Operations
import Platform
import ReadoutCore

extension Broker {
    /// One way to reach the broker.
    struct Route: Hashable {
        let host: String
        /// The address on this machine to connect from.
        var source: String?
    }

    /// The broker was reached and said no, which another of its addresses would not change.
    struct Rejection: Error, CustomStringConvertible {
        let description: String
    }

    /// Every broker must take an id of this length.
    private static let clientIDLength = 23

    static func connect(_ settings: Settings.MQTT, home: FilePath, will: Will) throws -> Broker {
        // The same at every start, so that the broker drops the connection that a power cut has left behind. Its will
        // would otherwise come minutes later, and mark every sensor unavailable.
        let hash = Data(home.resolved.bytes + [0] + settings.topicPrefix.utf8).sha256
        return try connect(settings, clientID: String(("readout" + hash).prefix(clientIDLength)), will: will)
    }

    /// Tries each address in turn: libmosquitto tries only the first, unless it may block for minutes.
    static func connect(_ settings: Settings.MQTT, clientID: String, will: Will?) throws -> Broker {
        var failures: [Phrase] = []
        for route in try routes(to: settings) {
            do {
                return try Broker(settings, by: route, clientID: clientID, will: will)
            } catch let failure as Refusal {
                failures.append(failure.phrase)
            }
        }
        throw Refusal(Phrase(series: failures.distinct))
    }

    private static func routes(to settings: Settings.MQTT) throws -> [Route] {
        let addresses = try HostAddress.all(of: settings.host)
        guard settings.certificateAuthority != nil else { return addresses.map { Route(host: $0.text) } }
        // The certificate is checked against the name, so here only the source's IP version can pick the address.
        return addresses.map { Route(host: settings.host, source: $0.isVersion6 ? "::" : "0.0.0.0") }.distinct
    }
}
