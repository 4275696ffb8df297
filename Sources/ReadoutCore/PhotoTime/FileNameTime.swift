/// The time that phones, messengers and cameras put into a file's name. A meter's id or serial is never taken for one.
struct FileNameTime {
    /// A number needs this many digits to pass for a date.
    private static let dateDigits = 8
    /// From 2010 to 2033. Other numbers of that length are serials.
    private static let believableUnixTimes = 1_262_304_000..<2_000_000_000

    /// With the numbers that are no time blotted out.
    private let name: String
    private let register: Register

    init(_ fileName: String, register: Register) {
        // Digits in a hash or a UUID spell a time only by chance.
        let hash = /[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}|[0-9A-Fa-f]{24,}/
        name = Self.blottingMeters(in: fileName.replacing(hash, with: " "), of: register)
        self.register = register
    }

    /// `isConfirmed` says whether something else speaks for a time that may as well be a running number.
    func written(isConfirmed: (WrittenTime) -> Bool) -> WrittenTime? {
        for (date, place) in dates {
            let (before, rest) = (name[..<place.lowerBound], name[place.upperBound...])
            if let clock = clock(after: place) {
                // Pixel phones name their photos in UTC.
                let offset = before.uppercased().hasSuffix("PXL_") ? 0 : clock.offset
                let written = WrittenTime(date: date, second: clock.second, offset: offset)
                if !clock.mayBeRunningNumber || isConfirmed(written) { return written }
            }
            if rest.first?.isNumber != true { return WrittenTime(date: date) }
        }
        return nil
    }

    /// Seconds or milliseconds since 1970.
    var unixTime: Instant? {
        name.matches(of: /[0-9]+/).lazy.filter { [10, 13].contains($0.output.count) }
            .compactMap { Int($0.output.prefix(10)) }.first(where: Self.believableUnixTimes.contains)
            .map(Instant.init)
    }

    /// The surest first. The day comes first only where that is certain: in Telegram's exports, and between dots.
    private var dates: [(date: CivilDate, place: Range<String.Index>)] {
        let telegram = /@([0-9]{2})-([0-9]{2})-([0-9]{4})/
        let yearFirst = /(?:^|[^0-9])((?:19|20)[0-9]{2})([-_.]?)([0-9]{2})\2([0-9]{2})/
        let dotted = /(?:^|[^0-9])([0-9]{2})\.([0-9]{2})\.(20[0-9]{2})/
        var found = name.matches(of: telegram).map { Self.date(year: $0.3, month: $0.2, day: $0.1) }
        found += name.matches(of: yearFirst).map { Self.date(year: $0.1, month: $0.3, day: $0.4) }
        found += name.matches(of: dotted).map { Self.date(year: $0.3, month: $0.2, day: $0.1) }
        return found.compactMap { $0 }
    }

    private func clock(after date: Range<String.Index>) -> FileNameClock? {
        let isWhatsApp = name.lowercased().contains("whatsapp")
        guard let clock = FileNameClock(startOf: name[date.upperBound...], afterAnyWords: isWhatsApp) else {
            return nil
        }
        if Self.phoneNames(in: name).contains(where: date.overlaps) { return clock }
        return register.meterIDs(spelled: IDWords(clock.digits).words).isEmpty ? clock : nil
    }

    private static func date(year: Substring, month: Substring, day: Substring) -> (CivilDate, Range<String.Index>)? {
        guard let date = CivilDate(year: Int(year) ?? 0, month: Int(month) ?? 0, day: Int(day) ?? 0) else { return nil }
        return (date, min(year.startIndex, day.startIndex)..<max(year.endIndex, day.endIndex))
    }

    /// Short ids of digits alone stay, since every date has such numbers in it.
    private static func blottingMeters(in name: String, of register: Register) -> String {
        let ids = IDWords(name[...]).mentions(in: register).map { name[$0.place] }.filter { id in
            id.contains(where: \.isLetter) || id.count(where: \.isNumber) >= dateDigits
        }
        let serials = name.split { !$0.isNumber }.filter { $0.count >= dateDigits && register.hasSerial(String($0)) }
        let phoneNames = phoneNames(in: name)
        let places = (ids + serials).map { $0.startIndex..<$0.endIndex }.filter { place in
            !phoneNames.contains(where: place.overlaps)
        }
        return String(
            name.indices.map { index in
                let isBlotted = name[index].isNumber && places.contains { $0.contains(index) }
                return isBlotted ? "#" : name[index]
            })
    }

    /// No person chose these digits, so they are a time even on the day that happens to spell some meter's id.
    private static func phoneNames(in name: String) -> [Range<String.Index>] {
        name.ranges(of: /(?:IMG|PXL)_[0-9]{8}_[0-9]{6}|IMG-[0-9]{8}-WA[0-9]/)
    }
}
