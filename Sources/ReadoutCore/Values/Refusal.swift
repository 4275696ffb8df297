/// Input that readout cannot take, or a request that it cannot carry out. Nothing was changed.
public struct Refusal: PhrasedError, Equatable {
    /// One thing that is wrong, and where.
    public struct Reason: Equatable, Sendable, CustomStringConvertible {
        /// Such as a file and then a row in it.
        public var places: [Phrase] = []
        public let cause: Phrase

        public var phrase: Phrase { Phrase("reason", ["parts": places + [cause]]) }
        public var description: String { phrase.description }
    }

    /// Usually one. See `Problems`.
    public let reasons: [Reason]

    public init(_ cause: Phrase) { reasons = [Reason(cause: cause)] }

    /// The words are those of `cause.CODE` in `Sources/Phrases`.
    public init(cause code: String, _ facts: JSON = [:]) { self.init(Phrase(cause: code, facts)) }

    /// With the words of the system or a library.
    public init(verbatim text: String) { self.init(Phrase(verbatim: text)) }

    init(reasons: [Reason]) { self.reasons = reasons }

    /// What is wrong, without the next step, which each front end adds in its own terms.
    public var phrase: Phrase { Phrase(series: reasons.map(\.phrase)) }

    /// For when the outermost place means nothing to whoever asked.
    public var withoutFirstPlace: Refusal {
        Refusal(reasons: reasons.map { Reason(places: Array($0.places.dropFirst()), cause: $0.cause) })
    }

    /// With a place in front.
    public func at(_ place: Phrase) -> Refusal {
        Refusal(reasons: reasons.map { Reason(places: [place] + $0.places, cause: $0.cause) })
    }

    /// With the name of a file, column, key or meter in front.
    public func at(_ name: String) -> Refusal { at(Self.place(named: name)) }

    public func at(row: Int) -> Refusal { at(Self.place(row: row)) }

    /// Puts `place` in front of any refusal from `body`.
    public static func at<Result>(_ place: @autoclosure () -> Phrase, _ body: () throws -> Result) throws -> Result {
        do {
            return try body()
        } catch let refusal as Refusal {
            throw refusal.at(place())
        }
    }

    public static func at<Result>(_ name: @autoclosure () -> String, _ body: () throws -> Result) throws -> Result {
        try at(place(named: name()), body)
    }

    public static func at<Result>(row: Int, _ body: () throws -> Result) throws -> Result {
        try at(place(row: row), body)
    }

    private static func place(named name: String) -> Phrase { Phrase("place.name", ["name": name]) }
    private static func place(row: Int) -> Phrase { Phrase("place.row", ["number": row]) }
}

extension Refusal.Reason: JSONConvertible {
    public var json: JSON {
        ["places": places.map(\.description), "cause": cause.coded, "message": cause.description, "phrase": phrase]
    }
}
