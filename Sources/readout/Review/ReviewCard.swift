import Imaging
import Operations
import ReadoutCore

/// One question about one record, with what a person needs to answer it.
struct ReviewCard {
    typealias Phrase = Screen.Phrase

    let record: Record
    /// Nil for a record that is only being looked at.
    let question: ReviewQuestion?
    let field: FieldState?
    let meters: [MeterSuggestion]
    /// For a reading that was found with no template, and belongs nowhere yet.
    let offer: MeterOffer?
    private let neighbours: (before: Record?, after: Record?)
    private let home: Home

    /// `chosenField` takes the place of the record's first question.
    init(_ record: Record, chosenField: String?, home: Home) throws {
        let question = chosenField.map(ReviewQuestion.field) ?? record.questions.first
        (self.record, self.question, self.home) = (record, question, home)
        field = record.fields.first { question == .field(name: $0.name) } ?? record.mainField
        offer = try home.review.offer(for: record)
        let needsMeter = question == .meter || (offer != nil && record.meter == nil)
        meters = needsMeter ? try home.review.meterSuggestions(for: record) : []
        neighbours = try home.records.trustedNeighbours(of: record)
    }

    var runnersUp: [Candidate] {
        guard question != .meter, question != .arrival, record.version != nil else { return [] }
        return field?.runnersUp ?? []
    }

    /// What the key for accepting vouches for. Nil if there is nothing to accept yet.
    var acceptance: ReviewAction? {
        switch question {
        case nil: .accept
        case .template: offer != nil && record.meter != nil ? .accept : nil
        case .meter: nil
        case .arrival: .confirmArrival
        case .field(let name): field?.value == nil ? nil : .confirm(field: name)
        }
    }

    var heading: [Phrase] {
        let meter = record.meter.map { [$0.code, $0.location].compactMap { $0 }.joined(separator: ", ") }
        return [
            "record \(record.id)", meter ?? record.template?.shownName, record.localTime.local,
            record.status == .flagged ? nil : record.status.rawValue,
        ].compactMap { $0.map { Phrase($0) } }
    }

    func addPicture(to screen: inout Screen, whole: Bool, widest: Int = 120) {
        let frame = whole ? nil : field.flatMap(record.frame)
        screen.addPicture(widest: frame == nil ? .max : widest) { width, height in
            let photo = try home.records.photo(of: record)
            if let frame { return try photo.crop(frame, fitting: (width, height)) }
            let scale = min(Double(width) / Double(photo.width), Double(height) / Double(photo.height))
            return try photo.picture(
                side: max(64, Int(scale * Double(max(photo.width, photo.height)))), outlining: record.outlines)
        }
    }

    func addFacts(to screen: inout Screen) {
        if let field { addValue(of: field, to: &screen) }
        for (index, flag) in reasons.enumerated() {
            screen.add(flag.explanation, .yellow, label: index == 0 ? "Why" : "")
        }
        if !runnersUp.isEmpty {
            let picks = runnersUp.enumerated().map { index, candidate in
                Phrase("\(index + 1)", .bold) + Phrase(" \(candidate.value) ")
                    + Phrase("(\(Int((candidate.confidence * 100).rounded()))%)", .dim)
            }
            screen.add(picks, label: "Or")
        }
        for (index, suggestion) in meters.enumerated() {
            let facts = [
                suggestion.meter.location, suggestion.serial.map { "serial \($0)" },
                suggestion.previous.map { "last \($0)" },
            ]
            screen.add(
                [Phrase("\(index + 1)", .bold) + Phrase(" " + suggestion.meter.code)]
                    + facts.compactMap { $0.map { Phrase($0, .dim) } }, label: index == 0 ? "Perhaps" : "")
        }
        if let offer, record.meter == nil {
            let serial = offer.serial.map { Phrase("serial \($0)", .dim) }
            screen.add([Phrase("n", .bold) + Phrase(" " + offer.code)] + [serial].compactMap { $0 }, label: "Or new")
        }
        addNeighbour(neighbours.before, label: "Before", to: &screen)
        addNeighbour(neighbours.after, label: "After", to: &screen)
        let others = record.fields.filter { $0.name != field?.name }
        if !others.isEmpty {
            let values = others.map {
                Phrase($0.name + " ", .dim) + Phrase($0.value ?? "?", $0.flags.isEmpty ? nil : .yellow)
            }
            screen.add(Array(values.prefix(8)) + (values.count > 8 ? [Phrase("…", .dim)] : []), label: "Also")
        }
        if record.version == nil || question == .meter || question == .arrival, let photo = record.facts.photo {
            screen.add(photo.pathComponents.joined(separator: "/"), label: "File")
        }
    }

    private var reasons: [Flag] {
        switch question {
        case nil, .field: field?.flags ?? []
        case .template: (record.ownFlags + (field?.flags ?? [])).distinct
        case .meter: record.ownFlags.filter { $0 == record.identity.flag }
        case .arrival: record.ownFlags.filter { $0 != record.identity.flag }
        }
    }

    private func addValue(of field: FieldState, to screen: inout Screen) {
        guard let value = field.value else { return screen.add("no value was read", .bold, label: field.name) }
        let doubtful = field.doubtfulPlaces
        let characters = value.enumerated().map { Phrase(String($1), doubtful.contains($0) ? .yellow : .bold) }
        let note =
            field.isSettled
            ? "settled by a person"
            : field.isChosenByHistory ? "chosen by the history" : field.reading.map { "\($0.percentage) sure" }
        screen.add(
            [characters.reduce(Phrase(), +) + Phrase(field.stored.field.unit.map { " " + $0 } ?? "")]
                + (note.map { [Phrase($0, .dim)] } ?? []), label: field.name)
        guard !doubtful.isEmpty else { return }
        // The marks show the doubtful digits where there is no colour.
        let marks = characters.enumerated().map {
            String(repeating: doubtful.contains($0) ? "^" : " ", count: $1.width)
        }
        screen.add([Phrase(marks.joined(), .yellow)], label: String(repeating: " ", count: Phrase(field.name).width))
    }

    private func addNeighbour(_ neighbour: Record?, label: String, to screen: inout Screen) {
        guard let neighbour, let value = neighbour.fields.first(where: { $0.id == field?.id })?.value else { return }
        var phrases = [Phrase(value), Phrase(neighbour.localTime.local, .dim)]
        if let theirs = ExactDecimal(value), let own = field?.value.flatMap({ ExactDecimal($0) }),
            field?.stored.field.cumulative == true
        {
            let seconds = record.time.instant - neighbour.time.instant
            let rise = seconds > 0 ? own - theirs : theirs - own
            phrases.append(
                Phrase("\(rise < .zero ? "" : "+")\(rise) in \(Self.span(abs(seconds)))", rise < .zero ? .red : .dim))
        }
        screen.add(phrases, label: label)
    }

    private static func span(_ seconds: Int) -> String {
        if seconds >= 2 * Seconds.day { return counted((seconds + Seconds.day / 2) / Seconds.day, "day") }
        if seconds >= 2 * Seconds.hour { return counted((seconds + Seconds.hour / 2) / Seconds.hour, "hour") }
        return counted((seconds + 30) / 60, "minute")
    }
}
