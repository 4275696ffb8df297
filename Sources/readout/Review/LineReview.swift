import Operations
import Platform
import ReadoutCore
import Storage

/// Asks about one record after another, a line at a time.
struct LineReview {
    private struct Quit: Error {}

    let home: Home
    /// One decision can clear the flags of later records.
    let skipsSettled: Bool

    func walk(_ ids: [Int]) throws {
        do {
            for (index, id) in ids.enumerated() where try !skipsSettled || home.record(id: id).status == .flagged {
                try Output.line("\(index + 1) of \(ids.count)", .bold)
                try settle(id)
                try Output.line("")
            }
        } catch is Quit {}
        let left = try home.database.read { try $0.count(RecordQuery(statuses: [.flagged])) }
        Log.info(left == 0 ? "Nothing is flagged." : "\(counted(left, "record")) still flagged.")
    }

    private func settle(_ id: Int) throws {
        var shown: String?
        while true {
            let record = try home.record(id: id)
            if shown != record.json.text { try show(record) }
            shown = record.json.text
            do {
                guard let outcome = try decide(on: record) else { return }
                try RecordView.print(outcome)
                if outcome.records[0].status != .flagged { return }
            } catch let refusal as Refusal {
                Log.error("\(refusal)")
            }
        }
    }

    private func show(_ record: Record) throws {
        try RecordView.printDetails(of: record, in: home)
        let (before, after) = try home.trustedNeighbours(of: record)
        if before ?? after != nil { try Output.line("") }
        try Output.facts(
            [("Before", before), ("After", after)].map { ($0, $1.map { "\($0.time.local)  \($0.valueSummary)" }) })
        try Output.line("")
    }

    /// Nil skips the record.
    private func decide(on record: Record) throws -> ReviewOutcome? {
        var correction = Correction()
        switch try ask("[a]ccept, [c]orrect, [m]eter, [t]ime, [r]eject, [s]kip or [q]uit?").lowercased() {
        case "a", "accept": return try home.accept([record.id], seen: record, by: .currentUser())
        case "r", "reject": return try home.reject([record.id], seen: record, by: .currentUser())
        case "s", "skip": return nil
        case "q", "quit": throw Quit()
        case "c", "correct": correction = try askForValues(of: record)
        case "t", "time": correction.time = try ask("Taken at, like 2026-01-31 08:30:").nonBlank
        case "m", "meter":
            correction.meter = try ask("The meter's id:").nonBlank
            if let code = correction.meter, try home.catalog().register.find(code) == nil {
                correction.registersMeter = try ask("There is no meter \(code.quoted). Register it? [y/n]").lowercased()
                    .hasPrefix("y")
            }
        default: throw Refusal("answer with one of the letters in brackets")
        }
        guard !correction.isEmpty else { throw Refusal("nothing was changed") }
        return try home.correct(record.id, correction, seen: record, by: .currentUser())
    }

    private func askForValues(of record: Record) throws -> Correction {
        var correction = Correction()
        let doubtful = record.fields.filter { !$0.flags.isEmpty }
        var fields = (doubtful.isEmpty ? record.fields : doubtful).map { ($0.name, $0.value) }
        if record.version == nil {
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
