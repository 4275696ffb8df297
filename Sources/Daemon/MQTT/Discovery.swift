import Operations
import ReadoutCore

/// The retained messages by which Home Assistant finds a sensor and follows it.
struct Discovery {
    private static let counterClasses: [(name: String, medium: Medium?, units: Set<String>)] = [
        ("water", .water, ["m³", "L", "gal", "ft³", "CCF", "MCF"]),
        ("water", .hotWater, ["m³", "L", "gal", "ft³", "CCF", "MCF"]), ("gas", .gas, ["m³", "L", "ft³", "CCF", "MCF"]),
        ("volume", nil, ["m³", "L", "gal", "ft³", "CCF", "MCF"]),
        ("energy", nil, ["Wh", "kWh", "MWh", "GWh", "MJ", "GJ", "Gcal"]),
    ]
    private static let measurementClasses: [(name: String, medium: Medium?, units: Set<String>)] = [
        ("temperature", nil, ["°C", "°F"]), ("pressure", nil, ["bar", "psi", "kPa", "hPa", "mmHg"]),
        ("power", nil, ["W", "kW", "MW"]), ("volume_flow_rate", nil, ["m³/h", "L/min", "gal/min", "ft³/min"]),
    ]
    /// The payload that Home Assistant takes for a value that is not known.
    static let unknown = "None"

    /// One sensor as Home Assistant sees it.
    private struct Entity {
        let key: String
        let name: String
        let value: ExactDecimal
        let unit: String?
        let stateClass: String
        /// Seconds after which the value no longer holds.
        var lifetime: Int?
        var hasExpired = false
    }

    let settings: Settings.MQTT

    var availabilityTopic: String { settings.topicPrefix + "/status" }

    /// Two homes on one broker have different topic prefixes, and so different ids.
    private var node: String {
        String(settings.topicPrefix.map { $0.isASCII && ($0.isLetter || $0.isNumber) ? $0 : "_" })
    }

    /// `version` changes whenever the message must be sent again, which for a value that expires is with each reading.
    typealias Message = (topic: String, payload: String, version: String)

    func messages(for sensor: Sensor, now: Instant) -> [Message] {
        let field = sensor.field.field
        let totalClass = sensor.series.meter?.isReversible == true ? "total" : "total_increasing"
        let name = sensor.isConverted ? "\(field.name) in \(field.unit ?? "")" : field.name
        let main = Entity(
            key: sensor.key, name: name, value: sensor.value, unit: field.unit.map(UnitSymbol.standard),
            stateClass: field.cumulative ? totalClass : "measurement")
        let rate = sensor.rate.map { rate in
            Entity(
                key: sensor.key + "-rate", name: field.name + " rate", value: rate.value, unit: rate.unit,
                stateClass: "measurement",
                lifetime: rate.lifetime, hasExpired: now >= sensor.rateExpiry ?? now)
        }
        return [main, rate].compactMap { $0 }.flatMap { messages(for: $0, of: sensor) }
    }

    /// `details` are those that set one entity of the series' device apart from its others.
    func configuration(_ details: JSON, component: String, key: String, of series: Series) -> Message {
        let device: JSON = [
            "identifiers": ["\(node)-\(series.key)"], "name": series.name, "model": series.template?.name,
            "serial_number": series.meter?.currentDevice.serial, "suggested_area": series.meter?.location,
        ]
        let common: JSON = [
            "unique_id": "\(node)-\(key)", "availability_topic": availabilityTopic, "device": device.withoutNulls,
            "origin": ["name": "readout"] as JSON,
        ]
        let topic = "\(settings.discoveryPrefix)/\(component)/\(node)/\(key)/config"
        return plain(details.merging(common).withoutNulls.text, to: topic)
    }

    /// It is sent again only when it changes.
    func plain(_ payload: String, to topic: String) -> Message { (topic, payload, payload) }

    private func messages(for entity: Entity, of sensor: Sensor) -> [Message] {
        let (base, series) = ("\(settings.topicPrefix)/\(entity.key)", sensor.series)
        let deviceClass = (entity.stateClass == "measurement" ? Self.measurementClasses : Self.counterClasses).first {
            ($0.medium == nil || $0.medium == series.medium) && $0.units.contains(entity.unit ?? "")
        }
        let details: JSON = [
            "name": entity.name, "state_topic": base + "/state", "json_attributes_topic": base + "/attributes",
            "device_class": deviceClass?.name, "state_class": entity.stateClass, "unit_of_measurement": entity.unit,
            "suggested_display_precision": entity.value.scale, "expire_after": entity.lifetime,
        ]
        let attributes: JSON = [
            "meter": series.meter?.code, "template": series.template?.name, "field": sensor.field.name,
            "taken_at": sensor.takenAt,
        ]
        // Home Assistant counts `expire_after` from when it gets a message, and gets a retained one at each restart.
        let value = entity.hasExpired ? Self.unknown : entity.value.description
        return [
            configuration(details, component: "sensor", key: entity.key, of: series),
            plain(attributes.text, to: base + "/attributes"),
            (base + "/state", value, entity.lifetime == nil ? value : value + attributes.text),
        ]
    }
}
