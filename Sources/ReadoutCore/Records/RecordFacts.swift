/// What happened to a record. Facts are only ever added; everything else about it is derived from them.
public struct RecordFacts: Sendable {
    /// How it came about. `closing` and `opening` are the two readings of a replacement. An `estimated` one
    /// can stand in a bill, but takes no part in the history, so that it never speaks against a real one.
    public enum Origin: String, Sendable, Codable {
        case photo, manual, imported, closing, opening, estimated
    }

    public var id: RecordID
    public var origin: Origin
    public var photo: ArchivedPhoto?
    public var receivedAt: Instant
    public var time: CaptureTime
    /// Doubts about the file and its time.
    public var arrivalFlags: [Flag]
    /// Nil unless its photo came over the network.
    public var sender: Sender?
    /// For a further meter on a photo: the first one's record, which holds the file.
    public var photoOwnerID: RecordID?
    /// A record of an earlier day that has the same picture.
    public var repeatedID: RecordID?
    /// The newest. Nil without a photo.
    public var reading: MachineReading?
    /// All that people have said, also what they took back.
    public let log: [Decision]
    /// Those of the log that are in force.
    public let decisions: [Decision]

    public init(
        id: RecordID = .unsaved, origin: Origin, photo: ArchivedPhoto? = nil, receivedAt: Instant, time: CaptureTime,
        arrivalFlags: [Flag], reading: MachineReading? = nil, decisions: [Decision] = []
    ) {
        self.id = id
        self.origin = origin
        self.photo = photo
        self.receivedAt = receivedAt
        self.time = time
        self.arrivalFlags = arrivalFlags
        self.reading = reading
        log = decisions
        self.decisions = decisions.reduce(into: []) { inForce, next in
            if case .keeping(let count) = next.target {
                inForce = Array(inForce.prefix(count))
            } else {
                inForce.append(next)
            }
        }
    }

    /// Among those in force.
    public func lastDecision(on subject: Decision.Subject) -> Decision? { decisions.last { $0.subject == subject } }

    public var currentTime: CaptureTime { lastDecision(on: .time)?.time ?? time }

    /// The doubts about the file and its time that no person has settled.
    var openArrivalFlags: [Flag] {
        guard !decisions.contains(where: { $0.action == .accept && $0.subject == .status }) else { return [] }
        var flags = arrivalFlags
        if repeatedID != nil { flags.append(.seenBefore) }
        if sender?.claimsOtherDay(than: receivedAt) == true { flags.append(.otherDay) }
        return lastDecision(on: .time) == nil ? flags : flags.filter { $0 == .extraPages }
    }

    /// The machine's choice of template stands unless a person chose another.
    public func version(in catalog: Catalog) -> TemplateVersion? {
        let read = catalog.version(id: reading?.versionID)
        guard let decision = lastDecision(on: .template) else { return read }
        let chosen = catalog.version(id: decision.versionID)
        return read?.typeID == chosen?.typeID ? read : chosen
    }

    /// That of its template, or the plain counter if a person chose none. Nil if only its meter can say.
    func typeID(in catalog: Catalog) -> DeviceTypeID? {
        version(in: catalog)?.typeID ?? lastDecision(on: .template).map { _ in catalog.plainCounter.id }
    }
}

/// What is known of a record's original file, also after that has been pruned.
public struct ArchivedPhoto: Sendable {
    public var sha256: String
    /// Relative to the inbox, as the bytes that the file system gave.
    public var inboxPath: [UInt8]
    public var size: Int
    public var fileExtension: String
    public var isPruned: Bool

    public init(sha256: String, inboxPath: [UInt8], size: Int, fileExtension: String, isPruned: Bool = false) {
        self.sha256 = sha256
        self.inboxPath = inboxPath
        self.size = size
        self.fileExtension = fileExtension
        self.isPruned = isPruned
    }

    public var pathComponents: [String] {
        inboxPath.split(separator: UInt8(ascii: "/")).map { String(decoding: $0, as: UTF8.self) }
    }

    public var fileName: String { pathComponents.last ?? "" }
}

/// What was read from a photo at one time. It is never changed; reading again adds another.
public struct MachineReading: Sendable {
    /// Nil when no template matched.
    public var versionID: VersionID?
    public var result: PhotoReading
    /// The meter ids on QR labels in the photo.
    public var labels: [String]

    public init(versionID: VersionID?, result: PhotoReading, labels: [String]) {
        self.versionID = versionID
        self.result = result
        self.labels = labels
    }
}
