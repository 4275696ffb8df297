import Operations
import ReadoutCore

/// These have topics of their own, so that whoever listens to every `state` gets only numbers.
extension Discovery {
    func messages(for health: Health) -> [Message] {
        let series = health.series
        let base = "\(settings.topicPrefix)/\(series.key)"
        let details: JSON = [
            "problems": health.problems.map(\.kind.rawValue).distinct, "messages": health.problems.map(\.message),
        ]
        let problem: JSON = [
            "name": "problem", "device_class": "problem", "state_topic": base + "/problem",
            "json_attributes_topic": base + "/problems",
        ]
        let lastReading: JSON = [
            "name": "last reading", "device_class": "timestamp", "state_topic": base + "/last_reading",
        ]
        var messages: [Message] = [
            configuration(problem, component: "binary_sensor", key: series.key + "-problem", of: series),
            plain(details.text, to: base + "/problems"),
            plain(health.problems.isEmpty ? "OFF" : "ON", to: base + "/problem"),
            configuration(lastReading, component: "sensor", key: series.key + "-last-reading", of: series),
            plain(health.lastRead?.description ?? Self.unknown, to: base + "/last_reading"),
        ]
        for field in series.fields where field.field.hasAlarm {
            let key = "\(series.key)-\(field.id)"
            let topic = "\(settings.topicPrefix)/\(key)/alarm"
            let alarm: JSON = ["name": field.name + " alarm", "device_class": "problem", "state_topic": topic]
            let isRaised = health.problems.contains { $0.kind == .alarm && $0.field == field.name }
            messages.append(configuration(alarm, component: "binary_sensor", key: key + "-alarm", of: series))
            messages.append(plain(isRaised ? "ON" : "OFF", to: topic))
        }
        return messages
    }
}
