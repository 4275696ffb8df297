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
    /// A rate counts as unknown once this many readings in a row have failed to come, or at least after this long.
    private static let expiry = (missedReadings: 3, leastSeconds: 30 * Seconds.minute)

    /// One sensor as Home Assistant sees it.
    private struct Entity {
        let key: String
        let name: String
        let value: ExactDecimal
        let unit: String?
        let stateClass: String
        /// Seconds after which the value no longer holds.
        var lifetime: Int?
    }

    let settings: Settings.MQTT

    var availabilityTopic: String { settings.topicPrefix + "/status" }

    /// Two homes on one broker have different topic prefixes, and so different ids.
    private var node: String {
        String(settings.topicPrefix.map { $0.isASCII && ($0.isLetter || $0.isNumber) ? $0 : "_" })
    }

    /// `version` changes whenever the message must be sent again, which for a value that expires is with each reading.
    typealias Message = (topic: String, payload: String, version: String)

    func messages(for sensor: Sensor) -> [Message] {
        let field = sensor.field.field
        let totalClass = sensor.series.meter?.isReversible == true ? "total" : "total_increasing"
        let main = Entity(
            key: sensor.key, name: field.name, value: sensor.value, unit: field.unit.map(UnitSymbol.standard),
            stateClass: field.cumulative ? totalClass : "measurement")
        let rate = sensor.rate.map { rate in
            Entity(
                key: sensor.key + "-rate", name: field.name + " rate", value: rate.value, unit: rate.unit,
                stateClass: "measurement",
                lifetime: max(Self.expiry.leastSeconds, Self.expiry.missedReadings * rate.usualGap))
        }
        return [main, rate].compactMap { $0 }.flatMap { messages(for: $0, of: sensor) }
    }

    private func messages(for entity: Entity, of sensor: Sensor) -> [Message] {
        let (base, series) = ("\(settings.topicPrefix)/\(entity.key)", sensor.series)
        let deviceClass = (entity.stateClass == "measurement" ? Self.measurementClasses : Self.counterClasses).first {
            ($0.medium == nil || $0.medium == series.medium) && $0.units.contains(entity.unit ?? "")
        }
        let device: JSON = [
            "identifiers": ["\(node)-\(series.key)"], "name": series.name, "model": series.template.shownName,
            "serial_number": series.meter?.currentDevice.serial, "suggested_area": series.meter?.location,
        ]
        let configuration: JSON = [
            "name": entity.name, "unique_id": "\(node)-\(entity.key)", "state_topic": base + "/state",
            "json_attributes_topic": base + "/attributes", "availability_topic": availabilityTopic,
            "device_class": deviceClass?.name, "state_class": entity.stateClass, "unit_of_measurement": entity.unit,
            "suggested_display_precision": entity.value.scale, "expire_after": entity.lifetime,
            "device": device.withoutNulls, "origin": ["name": "readout"] as JSON,
        ]
        let attributes: JSON = [
            "meter": series.meter?.code, "template": series.template.shownName, "field": sensor.field.name,
            "taken_at": sensor.takenAt,
        ]
        let (described, value) = (configuration.withoutNulls.text, entity.value.description)
        return [
            ("\(settings.discoveryPrefix)/sensor/\(node)/\(entity.key)/config", described, described),
            (base + "/attributes", attributes.text, attributes.text),
            (base + "/state", value, entity.lifetime == nil ? value : value + attributes.text),
        ]
    }
}
