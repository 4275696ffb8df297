/// The time of day that follows a date in a file's name.
struct FileNameClock {
    /// "At", as screenshots and messengers say it in various languages.
    private static let linkingWords: Set<[String]> = [
        ["at"], ["um"], ["à"], ["a", "las"], ["a", "la", "s"], ["às"], ["à", "s"], ["alle"], ["alle", "ore"], ["om"],
        ["kl"], ["klo"], ["o"], ["v"], ["в"],
    ]
    /// Chinese, Japanese and Korean put these before a time of the 12-hour clock.
    private static let leadingHalves: [(word: String, half: Substring)] = [
        ("上午", "am"), ("午前", "am"), ("오전", "am"), ("下午", "pm"), ("午後", "pm"), ("오후", "pm"),
    ]

    /// Since midnight.
    let second: Int
    let offset: Int?
    /// As they stand in the name.
    let digits: Substring
    /// Scanners number a day's files 0001, 0002 and so on, which reads like the minutes after midnight.
    let mayBeRunningNumber: Bool

    /// With `afterAnyWords`, the text before the time need not be a known word for "at".
    init?(startOf text: Substring, afterAnyWords: Bool) {
        let pattern =
            #/
            (?<digits>
                (?<packed> [0-9]{6} ) (?: [0-9]{2,3} )?
              | (?<hour> [0-9]{1,2} ) [\-_.:h\x20] (?<minute> [0-9]{2} ) (?: [\-_.:m\x20] (?<second> [0-9]{2} ) )?
              | (?<short> [0-9]{4} ) )
            (?! [0-9] ) (?: \. [0-9]{1,6} (?! [0-9] ) )?
            (?: [\s_]? (?<half> [AaPp] (?: \. \s? )? [Mm] ) (?! [A-Za-z] ) )?
            (?<offset> Z (?! [A-Za-z] ) | [+\-] [0-9]{2} :? (?: 00 | 30 | 45 ) (?! [0-9] ) )?
            /#
        let lead = text.prefix { !$0.isNumber }
        let rest = text[lead.endIndex...]
        guard let match = rest.prefixMatch(of: pattern) else { return nil }
        let isISO = lead.lowercased() == "t"
        let isPlain = lead.wholeMatch(of: /[Tt]|[Tt_\-\x20.]{0,3}/) != nil
        let isLinked = Self.linkingWords.contains(IDWords(lead).words)
        let hasThreeParts = match.second != nil
        guard isPlain || isLinked || (afterAnyWords && hasThreeParts) else { return nil }
        // Two numbers with a space between them are rarely a time.
        if match.digits.contains(" "), !hasThreeParts { return nil }
        if match.short != nil, Self.startsLongerNumber(rest) { return nil }

        let packed = (match.packed ?? match.short).map { [$0.prefix(2), $0.dropFirst(2).prefix(2), $0.dropFirst(4)] }
        let numbers = (packed ?? [match.hour, match.minute, match.second].map { $0 ?? "" }).map { Int($0) ?? 0 }
        let half = match.half?.filter(\.isLetter)[...] ?? Self.leadingHalves.first { lead.contains($0.word) }?.half
        guard let second = WrittenTime.second(numbers[0], numbers[1], numbers[2], half: half) else { return nil }
        self.second = second
        digits = match.digits
        // Outside ISO 8601, a hyphen and four digits are a running number.
        let hasOffset = isISO || match.offset?.first != "-"
        offset = hasOffset ? match.offset.flatMap(WrittenTime.offset) : nil
        let isSetOff = !isISO && !lead.isEmpty
        mayBeRunningNumber = match.short != nil && isSetOff && (1..<Seconds.hour).contains(second)
    }

    /// Whether four digits begin another date, a number with decimals, or a number with its unit.
    private static func startsLongerNumber(_ text: Substring) -> Bool {
        text.prefixMatch(of: /20[0-9]{2}[-_][0-9]{2}[-_][0-9]{2}|[0-9]{4}(?:[.,][0-9]|\s?(?i:[km]wh|m3|m³))/) != nil
    }
}
