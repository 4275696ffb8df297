import Operations
import Platform
import ReadoutCore
import Recognition

/// The questions of teaching a template. Both ways to pick fields return their names, in order.
struct TeachingDialogue {
    let builder: TemplateBuilder
    /// The template's.
    let name: String
    let home: Home
    let invocation: Invocation

    /// Writes the photo with these regions outlined.
    func draw(_ regions: [(region: Quad, caption: String)]) throws -> FilePath {
        let picture = try builder.photo.picture(side: 1600, outlining: regions)
        return try home.templates.save(picture, as: FilePath(name), in: invocation.path(.pictures))
    }

    func place(_ wanted: [WantedField]) throws -> [String] {
        // Fields with a label know their place, so they take it first.
        for field in wanted.filter({ $0.label != nil }) + wanted.filter({ $0.label == nil }) {
            Log.showProgress(Terminal.showsProgress ? "looking for \(field.value.printable)" : nil)
            let places = try builder.places(of: field)
            var chosen = 0
            if places.count > 1, Terminal.hasInput {
                try Output.line("\(field.value) is in \(places.count) places:")
                try list(places)
                chosen = try ask("Which is \(field.name)? [1]") { try Self.index($0.nonBlank ?? "1", in: places) } ?? 0
            } else if places.count > 1 {
                Log.info("\(field.value.printable) is in \(places.count) places; \(field.name) gets the topmost.")
            }
            try builder.keep(places[chosen], as: field.name)
        }
        return wanted.map(\.name)
    }

    func choose() throws -> [String] {
        Log.showProgress(Terminal.showsProgress ? "looking for values" : nil)
        let found = try builder.everything()
        try list(found)
        let chosen = try ask("Which to keep? Their numbers, such as 1 3:") { answer in
            try answer.split { $0 == "," || $0.isWhitespace }.map { try Self.index(String($0), in: found) }.distinct
        }
        guard let chosen, !chosen.isEmpty else {
            throw Refusal(cause: "no-value-chosen")
        }
        for index in chosen {
            var value = found[index]
            if let drums = value.field.digits, value.field.kind.rules.content == .fixedDigits {
                let seen = value.field.decimals ?? 0
                value.field.decimals = try require(
                    "How many of the drums of \(value.shown) are decimals (often red)? [\(seen)]"
                ) {
                    guard let count = Int($0.nonBlank ?? "\(seen)"), (0...min(drums, 9)).contains(count) else {
                        throw Refusal(cause: "wrong-decimals-answer", ["most": min(drums, 9)])
                    }
                    return count
                }
            }
            let name = chosen.count == 1 && value.field.isNumeric ? FoundCounter.fieldName : suggestedName(for: value)
            try require("A name for \(value.shown)? [\(name)]") { try builder.keep(value, as: $0.nonBlank ?? name) }
        }
        return builder.kept.map(\.field.name)
    }

    func confirm(_ question: String) throws -> Bool {
        try ask("\(question) [y/N]") { $0.lowercased().hasPrefix("y") } ?? false
    }

    private func list(_ values: [FoundValue]) throws {
        try Table.print(
            ["NO.", "VALUE", "UNIT", "KIND", "BESIDE"], numeric: ["NO."],
            rows: values.enumerated().map {
                [
                    "\($0 + 1)", .init($1.shown, .bold), .init($1.field.unit), .init($1.field.kind.rawValue),
                    .init($1.label),
                ]
            })
        let picture = try draw(values.enumerated().map { ($1.region, "\($0 + 1)") })
        try Output.line("They are numbered in \(picture)")
    }

    private func suggestedName(for value: FoundValue) -> String {
        let words = value.label?.lowercased().split { !$0.isLetter }.prefix(3).joined(separator: "_")
        var base = words.flatMap { try? Field.check(name: $0) } ?? "value"
        if value.field.pattern != nil { base = "serial" }
        if value.field.cumulative { base = "reading" }
        let taken = builder.kept.map(\.field.name)
        return (1...).lazy.map { $0 == 1 ? base : "\(base)_\($0)" }.first { !taken.contains($0) } ?? base
    }

    private static func index(_ answer: String, in values: [FoundValue]) throws -> Int {
        guard let number = Int(answer), (1...values.count).contains(number) else {
            throw Refusal(cause: "wrong-value-answer", ["text": answer, "most": values.count])
        }
        return number - 1
    }

    private func require<Answer>(_ question: String, _ understand: (String) throws -> Answer) throws -> Answer {
        guard let answer = try ask(question, understand) else { throw Refusal(cause: "input-ended") }
        return answer
    }

    /// Asks again while the answer is refused. Nil at the end of the input.
    private func ask<Answer>(_ question: String, _ understand: (String) throws -> Answer) throws -> Answer? {
        while true {
            try Output.write(question.printable + " ")
            let line = readLine()
            if line == nil || !Terminal.hasInput { try Output.line(line ?? "") }
            do {
                return try line.map { try understand($0.trimmed) }
            } catch let refusal as Refusal {
                Log.error(refusal.advisedText)
            }
        }
    }
}
