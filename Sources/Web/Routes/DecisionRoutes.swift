import Operations
import ReadoutCore

extension Route {
    /// A person waits for the answer. `readout reprocess --flagged` reads the photos that this leaves.
    private static let timeForReadingAgain = Duration.seconds(15)

    static let decisions = [
        Route("POST", "/api/records/ID/decisions") { request in
            let record = try request.record()
            let body = try request.json(
                keys: "action", "stamp", "note", "field", "values", "meter", "register", "time", "template", "force",
                "serial")
            let author = try request.author(of: body)
            let seen = SeenRecord(id: record.id, stamp: try body.required("stamp").string())
            let action = try ReviewAction(body)
            if case .correct(let correction) = action, !correction.isForced, seen.stamp == record.seen.stamp {
                try request.question(correction, of: record)
            }
            let (outcome, undo) = try request.home.review.apply(action, on: [seen], by: author)
            return try request.answer(outcome, undo: undo.first)
        },
        Route("POST", "/api/records/ID/undo") { request in
            let body = try request.json(keys: "from", "to")
            let first = try body.required("from").integer(in: 0...999_999)
            let end = try body.required("to").integer(in: first + 1...1_000_000)
            let point = UndoPoint(recordID: try request.record().id, decisions: first..<end)
            return try request.answer(request.home.review.undo([point], by: request.author), undo: nil)
        },
        Route("POST", "/api/records/ID/reference") { request in
            let id = try request.record().id
            let deadline = ContinuousClock.now + timeForReadingAgain
            let (template, settled) = try request.services.inTurn {
                try request.home.review.addReference(from: id, by: request.author, examine: request.services.examine) {
                    _, _ in .now < deadline
                }
            }
            return Response(json: template.overview.merging(["settled": settled]))
        },
    ]
}

extension Request {
    fileprivate func question(_ correction: Correction, of record: Record) throws {
        let warnings = try home.review.warnings(about: correction, of: record.id, by: author)
        guard let first = warnings.first else { return }
        var advice = Phrase("failure.needs-force")
        if case .newMeter = first { advice = Phrase("failure.needs-register") }
        throw Failure(
            .objections, Phrase(series: warnings.map(\.phrase) + [advice]),
            details: ["objections": warnings.map { $0.json.merging(["phrase": $0.phrase]) }])
    }

    fileprivate func answer(_ outcome: ReviewOutcome, undo: UndoPoint?) throws -> Response {
        Response(json: [
            "record": try outcome.records[0].details(in: home), "neighbours": outcome.neighbours,
            "undo": undo.map { ["from": $0.decisions.lowerBound, "to": $0.decisions.upperBound] as JSON },
        ])
    }
}

extension ReviewAction {
    private enum Action: String, CaseIterable {
        case accept, reject, correct
        case acceptField = "accept-field"
        case acceptArrival = "accept-arrival"
    }

    fileprivate init(_ body: KeyReader) throws {
        switch try body.required("action").choice() as Action {
        case .accept: self = .accept
        case .reject: self = .reject
        case .acceptField: self = .confirm(field: try body.required("field").string())
        case .acceptArrival: self = .confirmArrival
        case .correct:
            var correction = Correction()
            correction.values = try body["values"]?.texts() ?? []
            correction.meter = try body["meter"]?.string()
            correction.serial = try body["serial"]?.string()
            correction.time = try body["time"]?.string()
            correction.template = try body["template"]?.string()
            correction.registersMeter = try body["register"]?.bool() ?? false
            correction.isForced = try body["force"]?.bool() ?? false
            self = .correct(correction)
        }
    }
}

extension KeyReader {
    /// The keys of an object, each with its text.
    func texts() throws -> [(String, String)] {
        guard case .object(let members) = value else { throw refusal(cause: "not-a-group") }
        return try members.map { ($0.key, try required($0.key).string()) }
    }
}

extension CorrectionWarning {
    fileprivate var json: JSON {
        switch self {
        case .format(let field, let reason): ["kind": "format", "field": field, "reason": reason]
        case .flag(let flag, let field, let value): ["kind": "flag", "field": field, "flag": flag, "value": value]
        case .newMeter(let code): ["kind": "new-meter", "meter": code]
        case .contradicts(let ids): ["kind": "contradicts", "records": ids]
        }
    }
}
