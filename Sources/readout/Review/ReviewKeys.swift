import Operations

/// The keys that a review's screen names. All of them work, but the rare ones are named only when asked for.
struct ReviewKeys {
    typealias Key = (key: String, does: String)

    let card: ReviewCard
    /// How many later records have the same problem.
    let alike: Int
    let canUndo: Bool
    let showsWholePhoto: Bool

    /// The key that gives an answer at any time. Enter stands for that of the likeliest.
    static func key(for answer: ReviewPrompt.Answer) -> Character {
        switch answer {
        case .accept: "a"
        case .reject: "r"
        case .pick(let index): Character(String(index + 1))
        case .typeValue: "e"
        case .nameMeter: "m"
        case .newMeter: "n"
        case .replaceDevice: "d"
        case .correctSerial: "c"
        }
    }

    func named(all: Bool) -> [Key] {
        let likeliest = card.prompt.likeliest
        var keys: [Key] = [("Enter", card.words(for: likeliest))]
        keys += answers.filter { $0 != likeliest }.map { (String(Self.key(for: $0)), card.words(for: $0)) }
        if alike > 0 { keys.append(("g", "group of \(alike + 1) alike")) }
        keys += all ? rare : [("?", "more")]
        if canUndo { keys.append(("u", "undo")) }
        return keys + [("q", "quit")]
    }

    /// Those that fit the question, apart from the picks.
    private var answers: [ReviewPrompt.Answer] {
        let prompt = card.prompt
        var answers: [ReviewPrompt.Answer] = prompt.acceptance == nil ? [] : [.accept]
        if prompt.question == .meter, prompt.otherSerial != nil { answers += [.replaceDevice, .correctSerial] }
        if prompt.offer?.correction.registersMeter == true { answers.append(.newMeter) }
        switch prompt.question {
        case .meter: answers.append(.nameMeter)
        case .arrival: break
        case nil, .template, .field: answers.append(.typeValue)
        }
        return answers + [.reject]
    }

    private var rare: [Key] {
        let record = card.record
        let others: [ReviewPrompt.Answer] = [.typeValue, .nameMeter].filter { !answers.contains($0) }
        var keys: [Key] = others.map { (String(Self.key(for: $0)), card.words(for: $0)) }
        keys.append(("t", "time"))
        if record.deviceType == nil { keys.append(("k", "template")) }
        if record.fields.count > 1, record.deviceType != nil { keys.append(("Tab", "field")) }
        if record.facts.photo != nil { keys.append(("p", showsWholePhoto ? "close-up" : "photo")) }
        return keys + [("s", "skip")]
    }
}
