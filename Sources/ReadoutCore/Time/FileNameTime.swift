/// The time that phones, messengers and cameras put into a file's name.
struct FileNameTime {
    private let name: String

    init(_ fileName: String) {
        // Digits in a hash or a UUID spell a time only by chance.
        name = fileName.replacing(/[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}|[0-9A-Fa-f]{24,}/, with: " ")
    }

    var written: WrittenTime? {
        let start = /(?:^|[^0-9])((?:19|20)[0-9]{2})([-_.]?)([0-9]{2})\2([0-9]{2})/
        for match in name.matches(of: start) {
            guard let year = Int(match.1), let month = Int(match.3), let day = Int(match.4),
                let date = CivilDate(year: year, month: month, day: day)
            else { continue }
            let rest = name[match.range.upperBound...]
            if var written = Self.time(at: rest, on: date) {
                // Pixel phones name their photos in UTC.
                if name.hasPrefix("PXL_") { written.offset = 0 }
                return written
            }
            if rest.first?.isNumber != true { return WrittenTime(date: date) }
        }
        return nil
    }

    /// Seconds or milliseconds since 1970. Only years from 2010 to 2033 are believed: other numbers are serials.
    var unixTime: Int? {
        name.matches(of: /[0-9]+/).lazy.filter { [10, 13].contains($0.output.count) }
            .compactMap { Int($0.output.prefix(10)) }.first { (1_262_304_000..<2_000_000_000).contains($0) }
    }

    private static func time(at text: Substring, on date: CivilDate) -> WrittenTime? {
        let clock =
            #/
            (?<lead> \x20at\x20 | _at_ | [Tt_\-\x20.]{0,2} )
            (?: (?<packed> [0-9]{6} ) (?: [0-9]{2,3} )?
              | (?<hour> [0-9]{1,2} ) [\-_.:h] (?<minute> [0-9]{2} ) (?: [\-_.:m] (?<second> [0-9]{2} ) )?
              | (?<short> [0-9]{4} ) )
            (?! [0-9] ) (?: \. [0-9]{1,6} (?! [0-9] ) )?
            (?: [\s_]? (?<half> [AaPp][Mm] ) (?! [A-Za-z] ) )?
            (?<offset> Z (?! [A-Za-z] ) | [+\-] [0-9]{2} :? (?: 00 | 30 | 45 ) (?! [0-9] ) )?
            /#
        guard let match = text.prefixMatch(of: clock) else { return nil }
        let isISO = match.lead.lowercased() == "t"
        // Four digits after a date are a counter more often than a time.
        guard match.short == nil || isISO else { return nil }
        let packed = match.packed ?? match.short
        let parts =
            packed.map { [$0.prefix(2), $0.dropFirst(2).prefix(2), $0.dropFirst(4)] }
            ?? [match.hour, match.minute, match.second].map { $0 ?? "" }
        let numbers = parts.map { Int($0) ?? 0 }
        guard let second = WrittenTime.second(numbers[0], numbers[1], numbers[2], half: match.half) else { return nil }
        // Outside ISO 8601, a hyphen and four digits are a counter too.
        let offset = match.offset.flatMap { isISO || $0.first != "-" ? WrittenTime.offset($0) : nil }
        return WrittenTime(date: date, second: second, offset: offset)
    }
}
