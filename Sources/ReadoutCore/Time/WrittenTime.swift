/// A date, perhaps with a time and an offset, as a camera, a file name or a person gave it.
public struct WrittenTime: Equatable, Sendable {
    /// How to take a date such as 01/02/2024.
    public enum DateOrder: String, CaseIterable, Sendable {
        case dayFirst = "dmy"
        case monthFirst = "mdy"
        /// For years of two digits. It is never assumed.
        case yearFirst = "ymd"
    }

    public var date: CivilDate
    /// Since midnight. Nil for a bare date.
    public var second: Int?
    public var offset: Int?

    public init(date: CivilDate, second: Int? = nil, offset: Int? = nil) {
        self.date = date
        self.second = second
        self.offset = offset
    }

    /// Its own offset beats the zone's. A bare date gives the start of that day.
    public func timestamp(in zone: Zone) -> Timestamp {
        guard let offset else { return zone.timestamp(zone.instant(on: date, second: second ?? 0)) }
        return Timestamp(instant: date.startInUTC + (second ?? 0) - offset, offset: offset)
    }

    /// Nil for an impossible time of day.
    static func second(_ hour: Int, _ minute: Int, _ second: Int, half: Substring?) -> Int? {
        guard hour < (half == nil ? 24 : 13), minute < 60, second < 60 else { return nil }
        let fullHour = half.map { hour % 12 + ($0.lowercased() == "pm" ? 12 : 0) } ?? hour
        return fullHour * 3600 + minute * 60 + second
    }

    /// Takes `Z`, `UTC`, `+01`, `+0100` and `+01:00`.
    static func offset(_ text: some StringProtocol) -> Int? {
        if ["Z", "UTC"].contains(text.uppercased()) { return 0 }
        let digits = text.dropFirst().filter { $0 != ":" }.compactMap(\.wholeNumberValue)
        guard text.first == "+" || text.first == "-", digits.count == 2 || digits.count == 4 else { return nil }
        let (hours, minutes) = (digits[0] * 10 + digits[1], digits.count == 4 ? digits[2] * 10 + digits[3] : 0)
        return hours > 14 || minutes > 59 ? nil : (hours * 3600 + minutes * 60) * (text.first == "-" ? -1 : 1)
    }
}

extension WrittenTime {
    /// `order` settles dates such as 01/02/2024, which are refused without it.
    public init(_ text: String, order: DateOrder? = nil) throws {
        let malformed = Refusal(cause: "not-a-time", ["text": text])
        guard text.utf8.count <= 64 else { throw malformed }
        var tokens = Tokens(rest: text.trimmed[...])
        guard let date = try tokens.date(order: order, in: text) else { throw malformed }
        self.init(date: date)
        tokens.skip("Tt ,_")
        if tokens.rest.isEmpty { return }
        guard let hour = tokens.number(), tokens.skip(":."), let minute = tokens.number() else { throw malformed }
        let seconds = tokens.skip(":.") ? tokens.number() : 0
        if tokens.skip(".,") { _ = tokens.word() }
        tokens.skip(" \u{202f}")
        let half = ["am", "pm"].contains(tokens.rest.prefix(2).lowercased()) ? tokens.word() : nil
        second = seconds.flatMap { Self.second(hour, minute, $0, half: half) }
        offset = Self.offset(tokens.rest.trimmed)
        guard second != nil, offset != nil || tokens.rest.isEmpty else { throw malformed }
    }

    /// The order of day and month that some date among `texts` proves, unless another disproves it.
    public static func order(provenBy texts: [String]) -> DateOrder? {
        let texts = texts.distinct
        let possible = [DateOrder.dayFirst, .monthFirst].filter { order in
            texts.allSatisfy { text in
                (try? WrittenTime(text, order: order)) != nil || (try? WrittenTime(text)) == nil
            }
        }
        return possible.count == 1 ? possible[0] : nil
    }

    /// Whether the text gives another date in another order.
    public static func dependsOnOrder(_ text: String) -> Bool {
        let startsWithFullYear = text.prefix(4).allSatisfy(\.isNumber)
        return !startsWithFullYear
            && DateOrder.allCases.compactMap { try? WrittenTime(text, order: $0).date }.distinct.count > 1
    }

    private struct Tokens {
        private static let months = [
            "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
            "november", "december",
        ]

        var rest: Substring

        @discardableResult
        mutating func skip(_ characters: String) -> Bool { !take { characters.contains($0) }.isEmpty }

        mutating func number() -> Int? { Int(take(while: isDigit)) }

        /// A run of digits or a run of letters.
        mutating func word() -> Substring {
            rest.first?.isLetter == true ? take(while: \.isLetter) : take(while: isDigit)
        }

        mutating func date(order: DateOrder?, in text: String) throws -> CivilDate? {
            let first = word()
            if first.count == 8 { return Self.date(first.prefix(4), first.dropFirst(4).prefix(2), first.suffix(2)) }
            let isDotted = rest.first == "."
            skip("-/.: ")
            let second = word()
            skip("-/.:, ")
            let third = word()
            if Int(first) == nil { return Self.date(third, first, second) }
            let startsWithShortYear = order == .yearFirst && first.count == 2 && third.count <= 2
            if first.count == 4 || startsWithShortYear { return Self.date(first, second, third) }
            let (dayFirst, monthFirst) = (Self.date(third, second, first), Self.date(third, first, second))
            if isDotted || Int(second) == nil { return dayFirst }
            if let order, order != .yearFirst { return order == .dayFirst ? dayFirst : monthFirst }
            if let dayFirst, let monthFirst, dayFirst != monthFirst {
                throw Refusal(
                    cause: "ambiguous-date", ["text": text, "day_first": "\(dayFirst)", "month_first": "\(monthFirst)"])
            }
            return dayFirst ?? monthFirst
        }

        private static func date(_ year: Substring, _ month: Substring, _ day: Substring) -> CivilDate? {
            guard let number = Int(year), let month = Int(month) ?? self.month(named: month), let day = Int(day) else {
                return nil
            }
            return CivilDate(year: year.count == 2 ? 2000 + number : number, month: month, day: day)
        }

        private static func month(named name: Substring) -> Int? {
            months.firstIndex { name.count >= 3 && $0.hasPrefix(name.lowercased()) }.map { $0 + 1 }
        }

        private func isDigit(_ character: Character) -> Bool { (48...57).contains(character.asciiValue ?? 0) }

        private mutating func take(while belongs: (Character) -> Bool) -> Substring {
            let taken = rest.prefix(while: belongs)
            rest = rest[taken.endIndex...]
            return taken
        }
    }
}

extension CivilDate {
    public init(parsing text: String, order: WrittenTime.DateOrder? = nil) throws {
        let written = try WrittenTime(text, order: order)
        guard written.second ?? 0 == 0 else { throw Refusal(cause: "not-a-plain-date", ["text": text]) }
        self = written.date
    }
}
