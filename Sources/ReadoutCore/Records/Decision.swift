/// One thing that a person said about a record.
public struct Decision: Sendable {
    /// The raw values are stored, and shown in JSON.
    public enum Action: String, Sendable {
        /// Typed or imported. Unlike the others, it is still checked against the history.
        case enter
        case accept, correct, reject
        /// Takes back the latest of the decisions in force. See `Target.keeping`.
        case undo
    }

    /// The part of the record that is decided on.
    public enum Subject: Hashable, Sendable {
        case status, time, meter, template
        case field(id: FieldID)
    }

    /// What a decision points at, beyond its words.
    public enum Target: Sendable {
        case meter(MeterID)
        case version(VersionID)
        /// For an undoing: how many of the decisions in force stay so.
        case keeping(Int)
    }

    public var author: Author
    public var action: Action
    public var subject: Subject
    public var old: String?
    public var new: String?
    public var target: Target?
    /// The time that `new` spells.
    public var time: CaptureTime?

    public init(
        _ action: Action, _ subject: Subject, old: String? = nil, new: String?, target: Target? = nil, by author: Author
    ) {
        self.author = author
        self.action = action
        self.subject = subject
        self.old = old
        self.new = new
        self.target = target
    }

    /// Chooses a template's newest version, or with nil the plain counter.
    public init(_ action: Action, template: StoredTemplate?, old: String? = nil, by author: Author) {
        let target = template.map { Target.version($0.current.id) }
        self.init(action, .template, old: old, new: template?.name, target: target, by: author)
    }

    public var meterID: MeterID? { if case .meter(let id) = target { id } else { nil } }
    var versionID: VersionID? { if case .version(let id) = target { id } else { nil } }
}

/// Who decides, when, and what they had to say about it.
public struct Author: Sendable {
    /// Of the decisions that readout makes by itself.
    public static let machineName = "readout"

    public var name: String
    public var instant: Instant
    public var note: String?

    public init(name: String, instant: Instant, note: String? = nil) {
        self.name = name
        self.instant = instant
        self.note = note
    }
}
