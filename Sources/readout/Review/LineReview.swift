import Operations
import Platform
import ReadoutCore

/// Asks about one record after another, a line at a time, for piped input and plain terminals.
struct LineReview {
    private struct Quit: Error {}

    let home: Home
    /// One decision can clear the flags of later records.
    let skipsSettled: Bool

    func walk(_ ids: [RecordID]) throws {
        do {
            for (index, id) in ids.enumerated()
            where try !skipsSettled || home.records.record(id: id).status == .flagged {
                try Output.line("\(index + 1) of \(ids.count)", .bold)
                try settle(id)
                try Output.line("")
            }
        } catch is Quit {}
    }

    private func settle(_ id: RecordID) throws {
        var shown: String?
        while true {
            let record = try home.records.record(id: id)
            if shown != record.json.text { try show(record) }
            shown = record.json.text
            do {
                guard let action = try askForAction(on: record) else { return }
                let outcome = try home.review.apply(action, on: [record.seen], by: .currentUser()).outcome
                try RecordView.print(outcome)
                if outcome.records[0].status != .flagged { return }
            } catch let error where error is Refusal || error is RecordChanged {
                Log.error(error.advisedText)
            }
        }
    }

    private func show(_ record: Record) throws {
        try RecordView.printDetails(of: record, in: home)
        let (before, after) = try home.records.trustedNeighbours(of: record)
        if before ?? after != nil { try Output.line("") }
        try Output.facts(
            [("Before", before), ("After", after)].map { ($0, $1.map { "\($0.localTime.local)  \($0.valueSummary)" }) })
        try Output.line("")
    }

    /// Nil skips the record.
    private func askForAction(on record: Record) throws -> ReviewAction? {
        var correction = Correction()
        let offer = record.meter == nil ? try home.review.offer(for: record) : nil
        let registering = offer.map { "[n]ew meter \($0.code), " } ?? ""
        switch try ask(registering + "[a]ccept, [c]orrect, [m]eter, [t]ime, [r]eject, [s]kip or [q]uit?").lowercased() {
        case "n" where offer != nil, "new" where offer != nil: correction = offer?.correction ?? correction
        case "a", "accept": return .accept
        case "r", "reject": return .reject
        case "s", "skip": return nil
        case "q", "quit": throw Quit()
        case "c", "correct": correction = try askForValues(of: record)
        case "t", "time": correction.time = try ask("Taken at, like 2026-01-31 08:30:").nonBlank
        case "m", "meter":
            correction.meter = try ask("The meter's id:").nonBlank
            if let code = correction.meter, try home.catalog().register.find(code) == nil {
                correction.registersMeter = try confirm("There is no meter \(code.quoted). Register it?")
                guard correction.registersMeter else { throw Refusal(cause: "nothing-changed") }
            }
        default: throw Refusal(cause: "unknown-answer")
        }
        guard !correction.isEmpty else { throw Refusal(cause: "nothing-changed") }
        let warnings = try home.review.warnings(about: correction, of: record.id, by: .currentUser())
        for warning in warnings { try Output.line("\(warning)", .yellow) }
        guard try warnings.isEmpty || confirm("Save it anyway?") else { throw Refusal(cause: "nothing-changed") }
        correction.isForced = true
        return .correct(correction)
    }

    private func confirm(_ question: String) throws -> Bool { try ask(question + " [y/n]").lowercased().hasPrefix("y") }

    private func askForValues(of record: Record) throws -> Correction {
        var correction = Correction()
        let doubtful = record.fields.filter { !$0.flags.isEmpty }
        var fields = (doubtful.isEmpty ? record.fields : doubtful).map { ($0.name, $0.value) }
        if record.deviceType == nil, record.meter != nil {
            fields = [(FoundCounter.fieldName, record.foundValue)]
        } else if record.deviceType == nil {
            let template = try home.catalog().template(named: ask("The template's name:"))
            (correction.template, fields) = (template.name, template.current.fields.map { ($0.name, nil) })
        }
        for (name, value) in fields {
            if let text = try ask(name + (value.map { " [\($0)]" } ?? "") + ":").nonBlank ?? value {
                correction.values.append((name, text))
            }
        }
        return correction
    }

    private func ask(_ question: String) throws -> String {
        try Output.write(question.printable + " ")
        let answer = readLine()
        if answer == nil || !Terminal.hasInput { try Output.line(answer ?? "") }
        guard let answer else { throw Quit() }
        return answer.trimmed
    }
}
