import Operations
import ReadoutCore

/// The terminal of a review, and the questions that take more than one key.
struct ReviewDesk {
    let home: Home
    let keyboard: Keyboard
    let painter: TerminalPainter

    /// Shows the screen until one of these keys, or Esc, is pressed.
    func choose(_ keys: [(key: String, does: String)], on makeScreen: () throws -> Screen) throws -> String? {
        while true {
            var screen = try makeScreen()
            screen.add(keys: keys)
            try screen.show(with: painter)
            switch try keyboard.key() {
            case .escape: return nil
            case .redraw: continue
            case .character(let character):
                let name = character == " " ? "Space" : String(character)
                if keys.contains(where: { $0.key == name }) { return name }
            }
        }
    }

    func confirm(_ lines: [String], yes: String, no: String, on makeScreen: () throws -> Screen) throws -> Bool {
        try choose([("y", yes), ("n", no)]) {
            var screen = try makeScreen()
            for line in lines { screen.add(line, .yellow) }
            return screen
        } == "y"
    }

    func ask(_ prompt: String, recalling choices: [String] = [], on base: Screen) throws -> String? {
        var screen = base
        screen.add(
            keys: [("Enter", "save"), ("Esc", "go back")] + (choices.first.map { [("↑", "start from \($0)")] } ?? []))
        try screen.show(with: painter)
        return try keyboard.line(prompt + ": ", recalling: choices)
    }

    /// The card's field, and whatever else a photo that matched nothing needs.
    func askForValues(of card: ReviewCard, on screen: () -> Screen) throws -> Correction? {
        let record = card.record
        guard let field = card.field, record.deviceType != nil || record.foundValue != nil else {
            return try askForTemplate(on: screen)
        }
        let choices = [field.value].compactMap { $0 } + field.runnersUp.map(\.value)
        guard let text = try ask(field.name, recalling: choices, on: screen()) else { return nil }
        let needsMeter = record.deviceType == nil && record.meter == nil
        var correction = needsMeter ? try askForMeter(of: record, on: screen) : Correction()
        correction?.values = [(field.name, text)]
        return correction
    }

    /// A template, and every value of it.
    func askForTemplate(on screen: () -> Screen) throws -> Correction? {
        var correction = Correction()
        let catalog = try home.catalog()
        guard let name = try ask("Template", recalling: catalog.activeTemplates.map(\.name), on: screen()) else {
            return nil
        }
        let template = try catalog.template(named: name)
        correction.template = template.name
        for field in template.current.fields where !field.field.identifies && !field.field.optional {
            guard let text = try ask(field.name, on: screen()) else { return nil }
            correction.values.append((field.name, text))
        }
        return correction
    }

    func askForMeter(of record: Record, on screen: () throws -> Screen) throws -> Correction? {
        let likely = try home.review.meterSuggestions(for: record, limit: 50).map(\.meter.code)
        guard let code = try ask("Meter", recalling: likely, on: screen()) else { return nil }
        var correction = Correction()
        correction.meter = code
        guard try home.catalog().register.find(code) == nil else { return correction }
        correction.registersMeter = true
        return try confirm(["There is no meter \(code.quoted)."], yes: "register it", no: "go back", on: screen)
            ? correction : nil
    }

    func askForTime(of record: Record, on screen: Screen) throws -> Correction? {
        var correction = Correction()
        correction.time = try ask("Taken at", recalling: [record.localTime.local], on: screen)
        return correction.isEmpty ? nil : correction
    }

    /// For a photo that shows a new device. Nil if the person goes back, or the photo has no other serial.
    func askForReplacement(on card: ReviewCard, _ screen: () -> Screen) throws -> Replacement? {
        guard let serial = card.prompt.otherSerial,
            let time = try ask("Replaced on", recalling: ["\(card.record.localTime.timestamp.date)"], on: screen())
        else { return nil }
        var replacement = Replacement()
        replacement.time = time
        replacement.device.texts[.serial] = serial
        for counter in card.record.deviceType?.counters ?? [] {
            let last = card.prompt.before?.fields.first { $0.id == counter.id }?.value
            guard let closing = try ask("Old device's last \(counter.name)", recalling: [last ?? "0"], on: screen()),
                let opening = try ask("New device's first \(counter.name)", recalling: ["0"], on: screen())
            else { return nil }
            replacement.closing.append((counter.name, closing))
            replacement.opening.append((counter.name, opening))
        }
        return replacement
    }

    /// Nil if the person thinks again.
    func question(_ correction: Correction, of record: Record, on screen: () throws -> Screen) throws -> Correction? {
        let warnings = try home.review.warnings(about: correction, of: record.id, by: .currentUser())
        guard !warnings.isEmpty else { return correction }
        var forced = correction
        forced.isForced = true
        return try confirm(warnings.map(\.description), yes: "save it anyway", no: "go back", on: screen)
            ? forced : nil
    }
}
