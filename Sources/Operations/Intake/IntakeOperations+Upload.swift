import FoundationEssentials
import Platform
import ReadoutCore

/// A photo that came over the network. Its sender keeps it until told that it is stored.
public struct Upload: Sendable {
    let bytes: Data
    let name: String?
    let meter: String?
    let takenAt: WrittenTime?
    let modifiedAt: Instant?
    /// If a tenant sends it: the photo must be of one of this account's meters, and from its own time.
    public var account: String?
    /// The name of the token that it came with.
    public var senderName = ""
    /// See `Sender.typedValue`.
    public var typedValue: String?

    public init(bytes: Data, name: String?, meter: String?, takenAt: WrittenTime?, modifiedAt: Instant?) {
        (self.bytes, self.name, self.meter, self.takenAt, self.modifiedAt) = (bytes, name, meter, takenAt, modifiedAt)
    }
}

extension IntakeOperations {
    /// No counter is as long. More is cut off, since a refusal would cost the photo.
    private static let longestTypedValue = 40

    /// Takes the photo in as if it lay in the inbox under `@web/METER/`, with its time in its name. The meter is thus
    /// one clue, which a serial or label can contradict, and the camera's own time comes first.
    public func receive(_ upload: Upload, examine: Examiner) throws -> (record: Record, isNew: Bool) {
        let named = try meter(of: upload)
        let meter = named?.code
        // Another meter's id in the name would be flagged, and so tell a tenant which ids exist.
        let givenName = upload.account == nil ? upload.name : nil
        var name = String((givenName?.split(separator: "/").last ?? "photo").prefix(150))
        var stated = upload.takenAt.map { CaptureTime($0, source: .fileName, zone: zone) }
        if let instant = stated?.instant {
            stated?.timestamp = zone.timestamp(instant)
            name.insert(contentsOf: "_\(instant.secondsSince1970)", at: name.lastIndex(of: ".") ?? name.endIndex)
        }
        // An id with a slash cannot be a folder, but is recognised by its words in the name.
        let place = meter.map { $0.contains("/") ? $0.replacing("/", with: "-") + " " : $0 + "/" } ?? ""
        var arrival = Arrival(
            path: FilePath("@web/" + place + name), bytes: upload.bytes,
            modified: stated?.instant ?? upload.modifiedAt ?? ThisProcess.now, statedTime: stated)
        arrival.sender = Sender(name: upload.senderName, account: upload.account, meterID: named?.id)
        arrival.sender?.typedValue = upload.typedValue?.prefix(Self.longestTypedValue).printable
        let admission = try prepare(arrival, examine: examine)
        if let account = upload.account, let day = admission.ownTime?.shown(in: zone).timestamp.date,
            named?.isBilled(to: account, on: min(day, zone.timestamp(ThisProcess.now).date)) != true
        {
            throw Refusal(cause: "photo-before-account", ["date": day])
        }
        switch try commit([admission])[0] {
        case .recorded(let record, _): return (record, true)
        case .duplicate(let id), .known(let id), .grown(let id):
            return (try database.read { try $0.record(id: id) }, false)
        }
    }

    /// To a tenant, another account's meter is just as unknown as one that does not exist.
    private func meter(of upload: Upload) throws -> Meter? {
        guard let account = upload.account else { return try upload.meter.map(catalog().register.meter) }
        guard let code = upload.meter else { throw Refusal(cause: "photo-without-meter") }
        guard let meter = try catalog().register.find(code),
            meter.isBilled(to: account, on: zone.timestamp(ThisProcess.now).date)
        else {
            throw Refusal(cause: "unknown-meter", ["meter": code])
        }
        return meter
    }
}
