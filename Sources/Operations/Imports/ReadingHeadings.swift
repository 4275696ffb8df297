import ReadoutCore

/// Tells a list's current reading from its previous one, and which date belongs to which.
struct ReadingHeadings {
    static let previous = "previousreading"
    static let previousDate = "previousreadingon"
    /// As the manual spells them.
    static let names = ["previous_reading", "previous_reading_on"]

    private static let currentValues = keys(
        "Current reading", "New reading", "Present reading", "This reading", "End reading", "Closing reading",
        "Final reading", "Current", "Nový stav", "Konečný stav", "Aktuální stav", "Současný stav", "Reading",
        "Meter reading", "Latest reading", "Stav", "Odečet")
    /// Beside a current reading these are the one before, and beside a previous reading the one after.
    private static let lastValues = keys("Last reading", "Poslední stav")
    private static let previousValues = keys(
        "Previous reading", "Prev. reading", "Prior reading", "Old reading", "Start reading", "Opening reading",
        "Initial reading", "Previous", "Předchozí stav", "Minulý stav", "Počáteční stav", "Starý stav")
    private static let currentDates = keys(
        "taken_at", "Current date", "Current reading date", "Current read on", "New reading date", "Period end",
        "Date of current reading", "Closing date")
    private static let lastDates = keys("last_reading_on", "Last read on", "Last reading date", "Date of last reading")
    private static let previousDates = keys(
        "previous_reading_on", "Previous date", "Previous reading date", "Previous read on", "Previously read on",
        "Prev. date", "Date of previous reading", "Old reading date", "Period start", "Opening date",
        "Datum minulého odečtu", "Datum předchozího odečtu")
    private static let plainDates = keys(
        "Read on", "Reading date", "Date of reading", "Date read", "Datum odečtu", "Date", "Datetime", "Timestamp",
        "Datum")
    /// An unknown heading with one of these may be a later reading.
    private static let hintsOfReading = ["reading", "stav", "current", "now"]

    /// The keys that the current reading and its date get.
    let value: String
    let date: String
    /// The keys of columns that hold a current value under another name, such as a template's field.
    var otherValues: Set<String> = []
    /// See `Headings.settled`.
    let settled: Set<String>

    /// The columns that are still to be given a meaning.
    private struct Pool {
        let written: [String]
        /// By key: the column that an option names.
        var chosen: [String: Int] = [:]
        var free: [Int] = []

        mutating func take(_ headings: [String], unlessChosen key: String = "") -> Int? {
            if let column = chosen[key] { return column }
            guard let column = all(headings).first else { return nil }
            free.removeAll { $0 == column }
            return column
        }

        /// The likelier come first.
        func all(_ headings: [String]) -> [Int] {
            headings.flatMap { heading in free.filter { written[$0] == heading } }
        }
    }

    /// For `Vocabulary.refine`.
    func refine(headings: [String], keys given: [String]) -> [String] {
        var pool = Pool(written: headings.map(Sheet.key))
        for column in given.indices {
            if settled.contains(pool.written[column]) {
                pool.chosen[given[column]] = column
            } else if !otherValues.contains(given[column]) {
                pool.free.append(column)
            }
        }
        let field = given.firstIndex(where: otherValues.contains)
        var current = pool.take(value == "value" ? [value] : [], unlessChosen: value) ?? field
        current = current ?? pool.take(Self.currentValues)
        var previous = pool.take(Self.previousValues, unlessChosen: Self.previous)
        var isCurrentTheLast = false
        if previous == nil {
            previous = pool.take(Self.lastValues)
        } else if current == nil {
            current = pool.take(Self.lastValues)
            isCurrentTheLast = true
        }
        let lastGoesBack = previous != nil && !isCurrentTheLast
        var previousDate = pool.take(
            Self.previousDates + (lastGoesBack ? Self.lastDates : []), unlessChosen: Self.previousDate)
        var currentDate = pool.take(Self.currentDates + Self.lastDates, unlessChosen: date)
        let plain = pool.all(Self.plainDates)

        if let before = previous, let current {
            previousDate = previousDate ?? Self.date(among: plain, of: before, besides: current)
            let rest = plain.filter { $0 != previousDate }
            if previousDate != nil || rest.count == 1 { currentDate = currentDate ?? rest.first }
        } else if let only = previous {
            let hasRival = pool.free.contains { column in
                !plain.contains(column) && Self.hintsOfReading.contains { pool.written[column].contains($0) }
            }
            let plainDate = plain.first { !hasRival || $0 == only + 1 }
            current = only
            currentDate = previousDate ?? currentDate ?? plainDate
            previous = nil
            previousDate = nil
        } else {
            currentDate = currentDate ?? plain.first
        }

        let roles = [value, date, Self.previous, Self.previousDate]
        var keys = given.indices.map { roles.contains(given[$0]) ? Headings.spareKey(for: headings[$0]) : given[$0] }
        for (column, key) in zip([current == field ? nil : current, currentDate, previous, previousDate], roles) {
            if let column { keys[column] = key }
        }
        // With no date for the current reading, `check` names the column that is in doubt.
        if currentDate == nil, previous != nil, previousDate == nil, let first = plain.first {
            keys[first] = Self.previousDate
        }
        return keys
    }

    /// Refuses a list whose only date may belong to either reading.
    func check(_ sheet: Sheet, dateName: String) throws {
        guard !sheet.has(date), let heading = sheet.heading(of: Self.previousDate), !sheet.values(in: [value]).isEmpty,
            !settled.contains(Sheet.key(for: heading)), !Self.previousDates.contains(Sheet.key(for: heading))
        else { return }
        throw Refusal(cause: "unclear-column", ["heading": heading, "likely": dateName])
    }

    /// A date belongs to the reading that it follows, unless each reading follows a date.
    private static func date(among dates: [Int], of previous: Int, besides current: Int) -> Int? {
        let datesLead = dates.contains(previous - 1) && dates.contains(current - 1)
        if datesLead, !dates.contains(max(previous, current) + 1) { return previous - 1 }
        return dates.first { $0 == previous + 1 }
    }

    private static func keys(_ headings: String...) -> [String] { headings.map(Sheet.key) }
}
