/// One thing that a person said about a record.
public struct Decision: Sendable {
    public enum Action: String, Sendable {
        /// Typed or imported. Unlike the others, it is still checked against the history.
        case enter
        case accept, correct, reject
        /// Takes back all but the first `targetID` of the decisions in force.
        case undo
    }

    public enum Subject: Hashable, Sendable {
        case status, time, meter, template
        case field(id: Int)
    }

    public var author: Author
    public var action: Action
    public var subject: Subject
    public var old: String?
    public var new: String?
    /// The id of the meter or template version that `new` names.
    public var targetID: Int?
    /// The time that `new` spells.
    public var time: CaptureTime?

    public init(
        _ action: Action, _ subject: Subject, old: String? = nil, new: String?, targetID: Int? = nil, by author: Author
    ) {
        self.author = author
        self.action = action
        self.subject = subject
        self.old = old
        self.new = new
        self.targetID = targetID
    }
}

/// Who decides, when, and what they had to say about it.
public struct Author: Sendable {
    public var name: String
    public var instant: Int
    public var note: String?

    public init(name: String, instant: Int, note: String? = nil) {
        self.name = name
        self.instant = instant
        self.note = note
    }
}
