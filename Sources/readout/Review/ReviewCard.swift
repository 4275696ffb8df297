import Imaging
import Operations
import ReadoutCore

/// Shows one question about one record, with what a person needs to answer it.
struct ReviewCard {
    typealias StyledText = Screen.StyledText

    /// In pixels, between two close-ups.
    private static let gap = 16

    let prompt: ReviewPrompt
    private let home: Home

    /// `chosenField` takes the place of the record's first question.
    init(_ record: Record, chosenField: String?, home: Home) throws {
        prompt = try home.review.prompt(for: record, chosenField: chosenField)
        self.home = home
    }

    var record: Record { prompt.record }
    var field: FieldState? { prompt.field }

    var heading: [StyledText] {
        let meter = record.meter.map { [$0.code, $0.location].compactMap { $0 }.joined(separator: ", ") }
        return [
            "record \(record.id)", meter ?? record.template?.name, record.localTime.local,
            record.facts.sender.map { "sent by \($0.name)" }, record.status == .flagged ? nil : record.status.rawValue,
        ].compactMap { $0.map { StyledText($0) } }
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

    /// This photo's close-up, and to its right a smaller one of the photo to compare it with, if there is one.
    func addCloseUps(to screen: inout Screen) {
        guard let frame = field.flatMap(record.frame), let other = prompt.comparison,
            let theirFrame = prompt.field(of: other).flatMap(other.frame),
            let theirs = try? home.records.photo(of: other)
        else { return addPicture(to: &screen, whole: false) }
        screen.addPicture(widest: 160) { width, height in
            let third = max(1, (width - Self.gap) / 3)
            let own = try home.records.photo(of: record).crop(frame, fitting: (2 * third, height))
            return Raster(own, beside: try theirs.crop(theirFrame, fitting: (third, height)), gap: Self.gap)
        }
        screen.add("left: this photo; right: record \(other.id) of \(other.localTime.timestamp.date)", .dim)
    }

    func addFacts(to screen: inout Screen) {
        if let field { addValue(of: field, to: &screen) }
        if let typed = record.facts.sender?.typedValue { screen.add("\(typed), by its sender", nil, label: "Typed") }
        addNeighbours(to: &screen)
        for (index, flag) in prompt.reasons.enumerated() {
            screen.add(flag.explanation, .yellow, label: index == 0 ? "Why" : "")
        }
        let others = record.fields.filter { $0.name != field?.name }
        if !others.isEmpty {
            let values = others.map {
                StyledText($0.name + " ", .dim) + StyledText($0.value ?? "?", $0.flags.isEmpty ? nil : .yellow)
            }
            screen.add(Array(values.prefix(8)) + (values.count > 8 ? [StyledText("…", .dim)] : []), label: "Also")
        }
        if record.deviceType == nil || prompt.question == .meter || prompt.question == .arrival,
            let photo = record.facts.photo
        {
            screen.add(photo.pathComponents.joined(separator: "/"), label: "File")
        }
    }

    func addQuestion(to screen: inout Screen) {
        screen.add(question.description, .bold)
        for (index, pick) in prompt.picks.enumerated() {
            let choice = StyledText("\(index + 1)", .bold) + StyledText(" " + name(of: pick))
            screen.add([choice] + details(of: pick).map { StyledText($0, .dim) } + phrases(for: pick.use), label: "")
        }
    }

    /// What the main key does, in words.
    func words(for answer: ReviewPrompt.Answer) -> String {
        switch answer {
        case .accept: acceptanceWords
        case .reject: "reject"
        case .pick(let index): name(of: prompt.picks[index])
        case .typeValue: "type the value"
        case .nameMeter: "name the meter"
        case .newMeter: "new meter \(prompt.offer?.code ?? "")"
        case .replaceDevice: "the device was replaced"
        case .correctSerial: "correct the listed serial"
        }
    }

    private var acceptanceWords: String {
        switch prompt.question {
        case .meter: "it is this meter"
        case .arrival: "accept as of \(record.localTime.timestamp.date)"
        case nil, .template, .field: "accept"
        }
    }

    private var question: Phrase {
        if prompt.question == .meter, let shown = prompt.otherSerial, let listed = record.device?.serial {
            return Phrase("ask.serial", ["shown": shown, "listed": listed])
        }
        switch prompt.question {
        case .template where record.foundValue == nil: return Phrase("ask.anything")
        case .meter: return Phrase("ask.meter")
        case .template where record.meter == nil: return Phrase("ask.meter")
        case .arrival where prompt.reasons.contains(.seenBefore): return Phrase("ask.new")
        case .arrival: return Phrase("ask.day", ["date": record.localTime.timestamp.date])
        default: return field?.value.map { Phrase("ask.value", ["value": $0]) } ?? Phrase("ask.type")
        }
    }

    private func name(of pick: ReviewPrompt.Pick) -> String {
        switch pick.subject {
        case .value(let candidate): candidate.value
        case .meter(let suggestion): suggestion.meter.code
        case .time(let time): "taken on \(time.shown(in: home.zone).timestamp.date)"
        }
    }

    private func details(of pick: ReviewPrompt.Pick) -> [String] {
        switch pick.subject {
        case .value(let candidate): return ["\(Int((candidate.confidence * 100).rounded()))% sure"]
        case .time(let time): return [time.source == .exif ? "by the camera" : "by the sender"]
        case .meter(let suggestion):
            let serial = suggestion.serial.map { "serial \($0)" }
            return [suggestion.meter.location, serial, suggestion.previous.map { "last \($0)" }].compactMap { $0 }
        }
    }

    private func addValue(of field: FieldState, to screen: inout Screen) {
        guard let value = field.value else { return screen.add("no value was read", .bold, label: field.name) }
        let doubtful = field.doubtfulPlaces
        let characters = value.enumerated().map { StyledText(String($1), doubtful.contains($0) ? .yellow : .bold) }
        let note =
            field.isSettled
            ? "settled by a person"
            : field.isChosenByHistory ? "chosen by the history" : field.reading.map { "\($0.percentage) sure" }
        screen.add(
            [characters.reduce(StyledText(), +) + StyledText(field.stored.field.unit.map { " " + $0 } ?? "")]
                + (note.map { [StyledText($0, .dim)] } ?? []), label: field.name)
        guard !doubtful.isEmpty else { return }
        // The marks show the doubtful digits where there is no colour.
        let marks = characters.enumerated().map {
            String(repeating: doubtful.contains($0) ? "^" : " ", count: $1.width)
        }
        screen.add(
            [StyledText(marks.joined(), .yellow)], label: String(repeating: " ", count: StyledText(field.name).width))
    }

    private func addNeighbours(to screen: inout Screen) {
        for (label, neighbour, use) in [("Before", prompt.before, prompt.use), ("After", prompt.after, nil)] {
            guard let neighbour, let value = prompt.field(of: neighbour)?.value else { continue }
            screen.add(
                [StyledText(value), StyledText(neighbour.localTime.local, .dim)] + phrases(for: use), label: label)
        }
    }

    private func phrases(for use: ReviewPrompt.Use?) -> [StyledText] {
        guard let use else { return [] }
        let isFall = use.amount < .zero
        return [StyledText("\(isFall ? "" : "+")\(use.amount) in \(Self.span(use.seconds))", isFall ? .red : nil)]
    }

    private static func span(_ seconds: Int) -> String {
        if seconds >= 2 * Seconds.day { return counted((seconds + Seconds.day / 2) / Seconds.day, "day") }
        if seconds >= 2 * Seconds.hour { return counted((seconds + Seconds.hour / 2) / Seconds.hour, "hour") }
        return counted((seconds + 30) / 60, "minute")
    }
}
