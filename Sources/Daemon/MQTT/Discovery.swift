import Operations
import ReadoutCore

/// The retained messages by which Home Assistant finds a sensor and follows it.
struct Discovery {
    private static let counterClasses: [(name: String, medium: Medium?, units: Set<String>)] = [
        ("water", .water, ["m³", "L", "gal", "ft³", "CCF", "MCF"]), ("gas", .gas, ["m³", "L", "ft³", "CCF", "MCF"]),
        ("volume", nil, ["m³", "L", "gal", "ft³", "CCF", "MCF"]),
        ("energy", nil, ["Wh", "kWh", "MWh", "GWh", "MJ", "GJ", "Gcal"]),
    ]
    private static let measurementClasses: [(name: String, medium: Medium?, units: Set<String>)] = [
        ("temperature", nil, ["°C", "°F"]), ("pressure", nil, ["bar", "psi", "kPa", "hPa", "mmHg"]),
        ("power", nil, ["W", "kW"]), ("volume_flow_rate", nil, ["m³/h", "L/min"]),
    ]

    let settings: Settings.MQTT

    var availabilityTopic: String { settings.topicPrefix + "/status" }

    /// Two homes on one broker have different topic prefixes, and so different ids.
    private var node: String {
        String(settings.topicPrefix.map { $0.isASCII && ($0.isLetter || $0.isNumber) ? $0 : "_" })
    }

    func messages(for sensor: Sensor) -> [(topic: String, payload: String)] {
        let base = "\(settings.topicPrefix)/\(sensor.key)"
        let (field, series) = (sensor.field.field, sensor.series)
        let unit = field.unit.map(UnitSymbol.standard)
        let deviceClass = (field.cumulative ? Self.counterClasses : Self.measurementClasses).first {
            ($0.medium == nil || $0.medium == series.medium) && $0.units.contains(unit ?? "")
        }
        let device: JSON = [
            "identifiers": ["\(node)-\(series.key)"], "name": series.name, "model": series.template.shownName,
            "serial_number": series.meter?.currentDevice.serial, "suggested_area": series.meter?.location,
        ]
        let configuration: JSON = [
            "name": field.name, "unique_id": "\(node)-\(sensor.key)", "state_topic": base + "/state",
            "json_attributes_topic": base + "/attributes", "availability_topic": availabilityTopic,
            "device_class": deviceClass?.name, "state_class": field.cumulative ? "total_increasing" : "measurement",
            "unit_of_measurement": unit, "suggested_display_precision": sensor.value.scale,
            "device": device.withoutNulls,
            "origin": ["name": "readout"] as JSON,
        ]
        let attributes: JSON = [
            "meter": series.meter?.code, "template": series.template.shownName, "field": field.name,
            "taken_at": sensor.takenAt,
        ]
        return [
            ("\(settings.discoveryPrefix)/sensor/\(node)/\(sensor.key)/config", configuration.withoutNulls.text),
            (base + "/attributes", attributes.text), (base + "/state", sensor.value.description),
        ]
    }
}
