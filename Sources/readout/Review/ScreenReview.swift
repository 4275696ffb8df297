import Operations
import Platform
import ReadoutCore

/// Walks through records on a terminal, a key for each decision.
final class ScreenReview {
    private let desk: ReviewDesk
    private let ids: [RecordID]
    /// One decision can clear the flags of later records.
    private let skipsSettled: Bool
    /// Each record as it was last loaded, to find runs without loading all again at every key.
    private var known: [RecordID: Record] = [:]
    private var position = 0
    private var chosenField: String?
    private var showsWholePhoto = false
    private var showsAllKeys = false
    private var notice: (text: String, style: Style)?
    private var steps: [(position: Int, undo: [UndoPoint])] = []
    private var declinedTemplates: Set<DeviceTypeID?> = []

    private var home: Home { desk.home }

    private init(desk: ReviewDesk, ids: [RecordID], skipsSettled: Bool) {
        (self.desk, self.ids, self.skipsSettled) = (desk, ids, skipsSettled)
    }

    static func walk(_ ids: [RecordID], in home: Home, skipsSettled: Bool, pictures: TerminalPainter.Method?) throws {
        var decided: [RecordID] = []
        try Keyboard.use { keyboard in
            let desk = ReviewDesk(home: home, keyboard: keyboard, painter: TerminalPainter(method: pictures))
            let review = ScreenReview(desk: desk, ids: ids, skipsSettled: skipsSettled)
            do {
                try review.run()
            } catch is Keyboard.Ended {}
            decided = review.steps.flatMap(\.undo).map(\.recordID).distinct
        }
        for id in decided { try Output.line(home.records.record(id: id).summary) }
    }

    private func run() throws {
        for id in ids { known[id] = try home.records.record(id: id) }
        while true {
            do {
                try position < ids.count ? askAboutCurrent() : askAtEnd()
            } catch let error where error is Refusal || error is RecordChanged {
                notice = ("\(error)", .red)
            }
        }
    }

    private func askAboutCurrent() throws {
        let record = try home.records.record(id: ids[position])
        let card = try ReviewCard(record, chosenField: chosenField, home: home)
        let alike = ids[(position + 1)...].filter { known[$0]?.isLike(record) == true }
        var screen = screen(of: card)
        if let notice { screen.add(notice.text, notice.style) }
        let keys = ReviewKeys(card: card, alike: alike.count, canUndo: !steps.isEmpty, showsWholePhoto: showsWholePhoto)
        screen.add(keys: keys.named(all: showsAllKeys || showsWholePhoto))
        try screen.show(with: desk.painter)
        guard case .character(let key) = try desk.keyboard.key() else { return }
        notice = nil
        let prompt = card.prompt
        switch key.isNewline ? ReviewKeys.key(for: prompt.likeliest) : key {
        case "a":
            guard let acceptance = prompt.acceptance else {
                let lacksMeter = prompt.question == .meter || record.foundValue != nil
                throw Refusal(cause: lacksMeter ? "name-meter-first" : "no-value-yet")
            }
            try apply(acceptance, to: [record])
        case "1": try correct(card, prompt.picks.first?.correction)
        case "2": try correct(card, prompt.picks.dropFirst().first?.correction)
        case "3": try correct(card, prompt.picks.dropFirst(2).first?.correction)
        case "n" where record.meter == nil: try correct(card, prompt.offer?.correction)
        case "c": try correct(card, prompt.serialCorrection)
        case "d": try replaceDevice(on: card)
        case "?": showsAllKeys.toggle()
        case "k" where record.deviceType == nil: try correct(card, desk.askForTemplate { self.screen(of: card) })
        case "e": try correct(card, desk.askForValues(of: card) { self.screen(of: card) })
        case "m": try correct(card, desk.askForMeter(of: record) { self.screen(of: card) })
        case "t": try correct(card, desk.askForTime(of: record, on: self.screen(of: card)))
        case "r": try apply(.reject, to: [record])
        case "g": try settleRun(of: record, with: alike)
        case "p": showsWholePhoto.toggle()
        case "\t" where record.deviceType != nil:
            let names = record.fields.map(\.name)
            chosenField = card.field.flatMap { names.firstIndex(of: $0.name) }.map { names[($0 + 1) % names.count] }
        case "s":
            steps.append((position, []))
            try advance()
        case "u": try undo()
        case "q", "\u{4}": throw Keyboard.Ended()
        default: break
        }
    }

    /// The last decision, too, must be open to undoing.
    private func askAtEnd() throws {
        let key = try desk.choose([("u", "undo"), ("q", "quit")]) {
            var screen = Screen()
            screen.add("That was the last record.", .bold)
            if let notice { screen.add(notice.text, notice.style) }
            screen.addGap()
            return screen
        }
        guard key == "u" else { throw Keyboard.Ended() }
        try undo()
    }

    private func screen(of card: ReviewCard) -> Screen {
        var screen = Screen()
        screen.add([.init("\(position + 1) of \(ids.count)", .bold)] + card.heading)
        guard !showsWholePhoto else {
            card.addPicture(to: &screen, whole: true)
            return screen
        }
        screen.addGap()
        card.addCloseUps(to: &screen)
        screen.addGap()
        card.addFacts(to: &screen)
        screen.addGap()
        card.addQuestion(to: &screen)
        return screen
    }

    private func replaceDevice(on card: ReviewCard) throws {
        guard let meter = card.record.meter,
            let replacement = try desk.askForReplacement(on: card, { screen(of: card) })
        else { return }
        _ = try home.meters.replace(meter.code, replacement, by: .currentUser())
        notice = ("Saved: \(meter.code) has a new device; `readout meter replace --undo` takes that back", .green)
        try passSettled()
    }

    private func correct(_ card: ReviewCard, _ correction: Correction?) throws {
        guard let correction, let checked = try desk.question(correction, of: card.record, on: { screen(of: card) })
        else { return }
        try apply(.correct(checked), to: [card.record])
    }

    private func settleRun(of first: Record, with others: [RecordID]) throws {
        for id in others { known[id] = try home.records.record(id: id) }
        let records = [first] + others.compactMap { known[$0] }.filter(first.isLike)
        guard records.count > 1, let action = try RunReview(records: records, desk: desk).action() else { return }
        try apply(action, to: records)
    }

    private func apply(_ action: ReviewAction, to records: [Record]) throws {
        let (outcome, undo) = try home.review.apply(action, on: records.map(\.seen), by: .currentUser())
        steps.append((position, undo))
        note(outcome, saying: "Saved")
        chosenField = nil
        guard outcome.records[0].status != .flagged else { return }
        try advance()
        if let record = outcome.records.first(where: \.couldBeReference),
            !declinedTemplates.contains(record.template?.id)
        {
            if let result = try ReferenceOffer(record: record, desk: desk).make() {
                notice = (result, .green)
                try passSettled()
            } else {
                declinedTemplates.insert(record.template?.id)
            }
        }
    }

    private func undo() throws {
        guard let step = steps.popLast() else { throw Refusal(cause: "nothing-to-undo") }
        (position, chosenField, showsWholePhoto) = (step.position, nil, false)
        if !step.undo.isEmpty { note(try home.review.undo(step.undo, by: .currentUser()), saying: "Undone") }
    }

    private func note(_ outcome: ReviewOutcome, saying verb: String) {
        for record in outcome.records + outcome.neighbours { known[record.id] = record }
        let subject = outcome.records.count == 1 ? outcome.records[0].summary : counted(outcome.records.count, "record")
        let flagged = outcome.neighbours.count { $0.status == .flagged }
        let effects = [(outcome.neighbours.count - flagged, "cleared"), (flagged, "flagged")].filter { $0.0 > 0 }
        notice = ("\(verb): \(subject)" + effects.map { "; \(counted($0, "other record")) \($1)" }.joined(), .green)
    }

    private func advance() throws {
        (chosenField, showsWholePhoto) = (nil, false)
        position += 1
        try passSettled()
    }

    private func passSettled() throws {
        while skipsSettled, position < ids.count, try home.records.record(id: ids[position]).status != .flagged {
            position += 1
        }
    }
}
