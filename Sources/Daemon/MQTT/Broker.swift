import CMosquitto
import Glibc
import Operations
import Platform
import ReadoutCore

/// One connection to an MQTT broker, for one thread at a time. After any error it is of no further use.
final class Broker {
    /// What the broker publishes if the connection breaks.
    typealias Will = (topic: String, payload: String)

    private static let libraryStart: Void = { mosquitto_lib_init() }()
    private static let patience = Duration.seconds(5)
    /// The broker gives up on a connection that is silent for one and a half times as long.
    private static let keepAliveSeconds: Int32 = 120

    private let address: String
    private var client: OpaquePointer?
    private var answer: Int32?
    private var unacknowledged = 0

    init(_ settings: Settings.MQTT, by route: Route, clientID: String, will: Will?) throws {
        Self.libraryStart
        address = "\(settings.host):\(settings.port)"
        client = mosquitto_new(clientID, true, Unmanaged.passUnretained(self).toOpaque())
        mosquitto_connect_callback_set(client) { _, context, code in Broker.from(context)?.answer = code }
        mosquitto_publish_callback_set(client) { _, context, _ in Broker.from(context)?.unacknowledged -= 1 }
        try check(mosquitto_username_pw_set(client, settings.username, settings.password))
        if let file = settings.certificateAuthority {
            _ = try OpenFile(FilePath(file))
            try check(mosquitto_tls_set(client, file, nil, nil, nil, nil))
        }
        if let will {
            try check(mosquitto_will_set(client, will.topic, Int32(will.payload.utf8.count), will.payload, 1, true))
        }
        try check(
            mosquitto_connect_bind_async(client, route.host, Int32(settings.port), Self.keepAliveSeconds, route.source))
        try exchange { answer != nil }
    }

    deinit { mosquitto_destroy(client) }

    /// Retained. An empty payload clears the topic.
    func publish(_ payload: String, to topic: String) throws {
        unacknowledged += 1
        try check(mosquitto_publish(client, nil, topic, Int32(payload.utf8.count), payload, 1, true))
    }

    /// Returns when the broker has everything. Calling it now and then also keeps the connection alive.
    func flush() throws {
        try check(mosquitto_loop(client, 0, 1))
        try exchange { unacknowledged == 0 }
    }

    func disconnect() throws {
        try flush()
        mosquitto_disconnect(client)
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> Broker? {
        context.map { Unmanaged<Broker>.fromOpaque($0).takeUnretainedValue() }
    }

    private func exchange(until isDone: () -> Bool) throws {
        var (deadline, waiting) = (Uptime.now + Self.patience, unacknowledged)
        while !isDone() {
            if unacknowledged < waiting { (deadline, waiting) = (.now + Self.patience, unacknowledged) }
            guard .now < deadline else { throw Refusal(cause: "broker-is-silent", ["address": address]) }
            try check(mosquitto_loop(client, 200, 1))
        }
    }

    private func check(_ code: Int32) throws {
        guard code != MOSQ_ERR_SUCCESS.rawValue else { return }
        func message(_ cause: UnsafePointer<CChar>?) -> String {
            "the broker \(address): \(cause.map { String(cString: $0) } ?? "error \(code)")"
        }
        if let answer, answer != 0 { throw Rejection(description: message(mosquitto_connack_string(answer))) }
        throw Refusal(verbatim: message(mosquitto_strerror(code)))
    }
}
