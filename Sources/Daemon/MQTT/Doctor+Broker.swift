import Operations

extension Doctor {
    /// Connects to the broker of the settings, and publishes nothing. Nil if they name none.
    public var brokerFinding: Finding? {
        guard let mqtt = settings.mqtt else { return nil }
        do {
            // Under the service's own id, the broker would drop the service.
            try Broker.connect(mqtt, clientID: "readoutdoctor", will: nil).disconnect()
            return Finding("broker", .ok, "\(mqtt.host) answers, and lets readout in")
        } catch let rejection as Broker.Rejection {
            return Finding(
                "broker", .problem, "\(rejection)", remedy: "check username and password under [mqtt] in the settings")
        } catch {
            return Finding(
                "broker", .problem, "\(error)", remedy: "check that it runs, and host, port and ca_file under [mqtt]")
        }
    }
}
