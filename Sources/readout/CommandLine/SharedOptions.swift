import Operations
import Platform
import ReadoutCore

/// Options that mean the same in several commands.
extension Option {
    static let home = Option("home", "DIR", "The folder with readout's data")
    static let help = Option("help", nil, "Show this help")
    static let json = Option("json", nil, "Print one JSON object a line")
    static let csv = Option("csv", nil, "Print CSV")
    static let dialect = Option("dialect", "NAME", "The kind of CSV", choices: CSVDialect.spellings)
    static let note = Option("note", "TEXT", "A remark to keep with the decision")
    static let jobs = Option("jobs", "N", "How many photos to read at once")
    static let onlyMeter = Option("meter", "ID", "Only this meter")
    static let onlyTemplate = Option("template", "NAME", "Only this template")
    static let since = Option("from", "DATE", "Only from the start of this day")
    static let until = Option("to", "DATE", "Only before the start of this day")
    static let periodStart = Option("from", "DATE", "The period's first day", isRequired: true)
    static let periodEnd = Option("to", "DATE", "The day after the period's last", isRequired: true)
    static let interpolate = Option("interpolate", nil, "Estimate the start and end from the readings around them")
    static let evidence = Option("evidence", "DIR", "Write the photos of these readings into a folder")
    static let dateOrder = Option(
        "date-order", "ORDER", "The order of a date like 01/02/2026", choices: WrittenTime.DateOrder.spellings)
    static let decimalMark = Option("decimal-mark", "MARK", "How to take 1,234", choices: WrittenNumber.Mark.spellings)
    static let column = Option(
        "column", "OURS=THEIRS", "Which of the file's headings stands for one of readout's columns", repeats: true)
    static let leaveOut = Option("leave-out", "HEADING", "A column that means nothing to readout", repeats: true)
    static let encoding = Option("encoding", "NAME", "That of a text file which is not UTF-8, such as windows-1252")
    static let sheet = Option("sheet", "NAME", "Which sheet of a workbook")
    static let dryRun = Option("dry-run", nil, "Show what would change, and change nothing")
    static let workbook = Option("xlsx", "FILE", "Write a workbook for Excel or LibreOffice")
    static let onlyAccount = Option("account", "NAME", "Only what is billed to this account")
    static let onlyBuilding = Option("building", "NAME", "Only this building")

    static let importing = [column, leaveOut, encoding, sheet, dryRun]
    static let recordFilters = [onlyMeter, onlyTemplate, since, until]
}

extension Invocation {
    var author: Author { .currentUser(note: text(.note)) }

    func importOptions() throws -> ImportOptions {
        var options = ImportOptions(dateOrder: choice(.dateOrder), decimalMark: choice(.decimalMark))
        options.columns = try texts(.column).namedAssignments(for: .column)
        options.leftOut = texts(.leaveOut)
        (options.encoding, options.sheetName, options.isDryRun) = (text(.encoding), text(.sheet), has(.dryRun))
        return options
    }

    func homeFolder() throws -> FilePath { try HomeFolder.locate(chosen: path(.home)) }
    func home() throws -> Home { try Home(at: homeFolder()) }

    /// The records that `Option.recordFilters` select.
    func recordFilter(in home: Home) throws -> RecordQuery {
        let (first, end) = try dates()
        let catalog = try home.catalog()
        let start = first.map { home.zone.instant(on: $0) } ?? .distantPast
        let period = start..<(end.map { home.zone.instant(on: $0) } ?? .distantFuture)
        return RecordQuery(
            typeID: try text(.onlyTemplate).map { try catalog.deviceType(named: $0).id },
            meterID: try text(.onlyMeter).map { try catalog.register.meter($0).id },
            period: first ?? end == nil ? nil : period)
    }

    /// To the meters that the options select.
    func narrow(_ request: inout UsageRequest, in home: Home) throws {
        let catalog = try home.catalog()
        request.typeID = try text(.onlyTemplate).map { try catalog.deviceType(named: $0).id }
        request.meterID = try text(.onlyMeter).map { try catalog.register.meter($0).id }
        request.scope = try scope(in: home)
        request.interpolates = has(.interpolate)
    }

    /// The meters that `Option.onlyBuilding` selects.
    func scope(in home: Home) throws -> BillingScope {
        try text(.onlyBuilding).map(home.catalog().register.building) ?? .everything
    }

    func period() throws -> Range<CivilDate> {
        guard case (let first?, let end?) = try dates() else { throw UsageError("--from and --to are both needed") }
        return first..<end
    }

    /// Nil unless CSV is asked for.
    func csvDialect(in home: Home) throws -> CSVDialect? {
        guard has(.csv) || has(.dialect) else { return nil }
        guard !has(.json) else { throw UsageError("choose either JSON or CSV") }
        return choice(.dialect) ?? home.settings.export.dialect
    }

    private func dates() throws -> (first: CivilDate?, end: CivilDate?) {
        let (first, end) = (try date(.since), try date(.until))
        if let first, let end, first >= end {
            throw UsageError("--to must be later than --from; it names the day after the last")
        }
        return (first, end)
    }
}

extension Sequence<String> {
    func recordIDs() throws -> [RecordID] {
        try map { text in
            guard let id = Int(text) else {
                throw UsageError("\(text.quoted) is not a record's number; `readout records` lists them")
            }
            return RecordID(id)
        }
    }

    /// Splits each NAME=VALUE. A value alone gets an empty name.
    var assignments: [(field: String, text: String)] {
        map { text in
            text.firstIndex(of: "=").map { (text[..<$0].trimmed, String(text[$0...].dropFirst())) } ?? ("", text)
        }
    }

    func namedAssignments(for option: Option) throws -> [(String, String)] {
        guard assignments.allSatisfy({ !$0.field.isEmpty }) else { throw UsageError("write it as \(option.spelling)") }
        return assignments
    }
}
