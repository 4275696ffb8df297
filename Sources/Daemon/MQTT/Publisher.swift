import Operations
import ReadoutCore
import Synchronization

/// Keeps a broker's retained messages in step with the newest trusted values.
final class Publisher: Sendable {
    private struct Connection {
        let broker: Broker
        /// What was sent last, by topic.
        var versions: [String: String] = [:]
        var stamp: [String]?
    }

    private let home: Home
    private let discovery: Discovery
    private let connection = Mutex<Connection?>(nil)

    init(home: Home, settings: Settings.MQTT) {
        self.home = home
        discovery = Discovery(settings: settings)
    }

    /// A new connection sends everything again, since the broker may have forgotten it.
    func update() throws {
        try connection.withLock { kept in
            let will = (discovery.availabilityTopic, "offline")
            var current =
                try kept.take() ?? Connection(broker: .connect(discovery.settings, home: home.root, will: will))
            do {
                try publishChanges(over: &current)
            } catch let error as DatabaseError {
                kept = current
                throw error
            }
            try current.broker.flush()
            kept = current
        }
    }

    func leave(goingOffline: Bool) throws {
        try connection.withLock { kept in
            guard let broker = kept.take()?.broker else { return }
            if goingOffline { try broker.publish("offline", to: discovery.availabilityTopic) }
            try broker.disconnect()
        }
    }

    private func publishChanges(over connection: inout Connection) throws {
        let stamp = try home.integrations.sensorsStamp()
        guard stamp != connection.stamp else { return }
        let messages =
            try home.integrations.sensors().flatMap(discovery.messages) + [
                (discovery.availabilityTopic, "online", "online")
            ]
        let topics = Set(messages.map(\.topic))
        let known = try home.integrations.publishedTopics()
        // A retired meter leaves Home Assistant, and a value that was rejected leaves the broker.
        for topic in known.subtracting(topics) { try connection.broker.publish("", to: topic) }
        for (topic, payload, version) in messages where connection.versions[topic] != version {
            try connection.broker.publish(payload, to: topic)
        }
        try connection.broker.flush()
        connection.versions = Dictionary(messages.map { ($0.topic, $0.version) }) { $1 }
        if known != topics { try home.integrations.notePublishedTopics(topics) }
        connection.stamp = stamp
    }
}
