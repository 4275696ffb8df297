import Glibc
import Platform
import ReadoutCore
import Testing

@Suite struct MQTTTests {
    private let site: Site
    private let port: Int

    init() throws {
        site = try Site(templates: ["water"])
        port = try #require(
            Int(
                tool("python3", "-c", "import socket; print(socket.create_server(('127.0.0.1', 0)).getsockname()[1])")
                    .trimmed))
        try tool("mosquitto_passwd", "-b", "-c", site.folder / "passwords", "readout", "secret")
        try configure(password: "secret")
        try site.run("meter add cellar --template water --medium water --serial 007")
    }

    private func configure(password: String) throws {
        try site.configure("[mqtt]\nhost = '127.0.0.1'\nport = \(port)\nusername = 'readout'\npassword = '\(password)'")
    }

    private func broker() throws -> Process {
        let settings = try site.file(
            "mosquitto.conf", "user root\nlistener \(port) 127.0.0.1\npassword_file \(site.folder)/passwords\n")
        let broker = try Process(["mosquitto", "-c", settings])
        try broker.expect("running")
        return broker
    }

    /// Logs each message as its topic, whether it was retained, and its payload.
    private func subscriber(to topic: String) throws -> Process {
        try Process([
            "sh", "-c",
            "exec mosquitto_sub -h 127.0.0.1 -p \(port) -u readout -P secret -F '%t %r %p' -t '\(topic)' >&2",
        ])
    }

    @Test func aMeterThatIsReadOftenHasARateAndAReversibleOneATotalThatFalls() throws {
        let broker = try broker()
        try site.run("meter add sun --medium electricity --reversible")
        // The last is some minutes old, so that the reading typed below cannot fall in the same second.
        try site.importReadings(of: "sun", (0...4).map { "\(hoursAgo(1.25 - Double($0) / 4)),\(500 - $0)" })
        try site.run("watch --once")
        func retained(_ topic: String) throws -> String {
            let line = try subscriber(to: topic).expect(topic + " 1 ")
            return String(line.dropFirst(topic.count + 3))
        }
        let total = try JSON(parsing: retained("homeassistant/sensor/readout/meter-2-3/config"))
        #expect(total.text("state_class") == "total")
        let rate = try JSON(parsing: retained("homeassistant/sensor/readout/meter-2-3-rate/config"))
        #expect(
            ["device_class", "state_class", "unit_of_measurement", "expire_after"].map { rate.text($0) } == [
                "power", "measurement", "kW", "2700",
            ])
        #expect(try retained("readout/meter-2-3-rate/state") == "-4.00")
        try site.run("reading add sun 495")
        try site.run("watch --once")
        #expect(try retained("readout/meter-2-3/state") == "495")
        withExtendedLifetime(broker) {}
    }

    @Test func aMeterThatHasStoppedHasNoRateAndAnAlarmCanBeSilenced() throws {
        let broker = try broker()
        func retained(_ topic: String) throws -> String {
            String(try subscriber(to: topic).expect(topic + " 1 ").dropFirst(topic.count + 3))
        }
        try site.importReadings(of: "cellar", (0...4).map { "\(hoursAgo(73 - Double($0) / 4)),500.00\($0)" })
        try site.run("watch --once")
        #expect(try retained("readout/meter-1-1-rate/state") == "None")
        #expect(try retained("readout/meter-1/last_reading") == hoursAgo(72))
        #expect(try retained("readout/meter-1/problem") == "OFF")
        let problem = try JSON(parsing: retained("homeassistant/binary_sensor/readout/meter-1-problem/config"))
        #expect(problem.text("device_class") == "problem" && problem.text("state_topic") == "readout/meter-1/problem")
        try site.run("template edit water --set reading.alarm_max=400")
        let daemon = try site.daemon()
        let listener = try subscriber(to: "readout/meter-1-1/alarm")
        try listener.expect(" ON")
        try site.run("meter acknowledge cellar")
        try listener.expect(" OFF")
        try site.run("meter edit cellar --schedule daily")
        try subscriber(to: "readout/meter-1/problems").expect(#"{"problems":["overdue"]"#)
        try daemon.stop().success()
        try broker.stop()
    }

    @Test func homeAssistantFindsARetainedSensor() throws {
        let broker = try broker()
        try site.run("reading add cellar 483.507")
        try site.run("watch --once")
        let line = try subscriber(to: "homeassistant/#").expect("homeassistant/sensor/readout/meter-1-1/config 1 ")
        let configuration = try JSON(parsing: String(line.drop { $0 != "{" }))
        #expect(
            ["device_class", "state_class", "unit_of_measurement", "state_topic", "availability_topic", "unique_id"].map
            { configuration.text($0) } == [
                "water", "total_increasing", "m³", "readout/meter-1-1/state", "readout/status", "readout-meter-1-1",
            ])
        #expect(configuration.text("device", "name") == "cellar")
        try subscriber(to: "readout/+/state").expect("state 1 483.507")
        try subscriber(to: "readout/status").expect("status 1 online")
        try broker.stop()
    }

    @Test func onlyTheNewestTrustedValueIsPublishedAndAFalseOneIsWithdrawn() throws {
        let broker = try broker()
        let (daemon, listener) = (try site.daemon(), try subscriber(to: "readout/#"))
        try listener.expect("online")
        func step(_ commands: String..., publishes value: String) throws {
            for command in commands { try site.run(command) }
            #expect(try listener.expect("/state").hasSuffix(" " + value))
        }
        try step("reading add cellar 99990 --time 2026-01-10", publishes: "99990.000")
        try step(
            "reading add cellar 99980 --time 2026-01-05", "reading add cellar 50000 --time 2026-01-11",
            "reading add cellar 2 --time 2026-01-15", publishes: "100002.000")
        try step("correct 4 reading=1", publishes: "100001.000")
        try step("reading add cellar 3 --time 2026-01-16", publishes: "100003.000")
        try step("meter replace cellar --time 2026-01-17 --closing 4 --opening 700", publishes: "100004.000")
        try step("reading add cellar 701.5 --time 2026-01-18", publishes: "100005.500")
        try step("meter retire cellar", publishes: "")
        try daemon.stop(with: SIGKILL)
        try listener.expect("offline")
        try broker.stop()
    }

    @Test func anEditLeavesTheTotalWhereItIsAndAnotherUnitGetsItsOwn() throws {
        let broker = try broker()
        func total(_ key: String, after commands: String...) throws -> String {
            for command in commands + ["watch --once"] { try site.run(command) }
            let topic = "readout/\(key)/state"
            return String(try subscriber(to: topic).expect(topic + " 1 ").dropFirst(topic.count + 3))
        }
        #expect(try total("meter-1-1", after: "reading add cellar 100 --time 2026-01-10") == "100.000")
        #expect(try total("meter-1-1", after: "reading add cellar 101 --time 2026-01-11") == "101.000")
        #expect(try total("meter-1-1", after: "meter edit cellar --multiplier 10") == "101.000")
        #expect(try total("meter-1-1", after: "reading add cellar 102 --time 2026-01-12") == "111.000")
        let converting = "meter edit cellar --multiplier 40 --multiplier-unit kWh --multiplier-from 2026-01-11"
        #expect(try total("meter-1-1", after: converting) == "111.000")
        #expect(try total("meter-1-1-converted", after: "reading add cellar 103 --time 2026-01-13") == "4120.000")
        #expect(try total("meter-1-1") == "121.000")
        try broker.stop()
    }

    @Test func aBrokerThatIsDownOrRefusesHoldsUpNothing() throws {
        try configure(password: "wrong")
        let daemon = try site.daemon()
        try daemon.expect("Connection refused")
        try site.drop(Sample.water1.bytes, as: "IMG_20260105_081500.jpg")
        try daemon.expect("record 1")
        let broker = try broker()
        try site.run("correct 1 --meter cellar")
        try daemon.expect("not authorised")
        try configure(password: "secret")
        daemon.send(SIGHUP)
        let listener = try subscriber(to: "readout/#")
        try listener.expect("483.507")
        try daemon.stop().success()
        try listener.expect("offline")
        try broker.stop()
    }
}
