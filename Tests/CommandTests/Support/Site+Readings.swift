import Platform
import ReadoutCore

extension Site {
    /// Each reading is a date or time, a comma and a value.
    func importReadings(of meter: String, _ readings: [String]) throws {
        try run(
            "reading import", file("readings.csv", "meter,date,value\n" + readings.map { "\(meter),\($0)\n" }.joined()))
    }

    func importReadings(of meter: String, _ readings: String...) throws { try importReadings(of: meter, readings) }

    func usage(_ from: String, _ to: String, _ options: String = "") throws -> [JSON] {
        try json("usage --from \(from) --to \(to) \(options)")
    }

    /// Each flagged reading with its flags.
    func doubts(_ options: String = "") throws -> [String] {
        try records("--flagged " + options).map { ([$0.reading ?? "?"] + $0.flags).joined(separator: " ") }
    }

    /// TOML for a hook that appends what it gets to a file, which `heard` reads.
    func hook(_ name: String) -> String {
        "hooks.\(name) = ['dd', 'of=\(folder)/\(name).log', 'oflag=append', 'conv=notrunc', 'bs=1M', 'status=none']\n"
    }
    func heard(_ name: String) throws -> [JSON] { try JSON.lines((try? (folder / "\(name).log").contents) ?? "") }
}

/// A time some hours before now, as it is typed.
func hoursAgo(_ hours: Double) -> String { Zone.utc.timestamp(testStart - Int(hours * 3600)).description }

private let testStart = ThisProcess.now
