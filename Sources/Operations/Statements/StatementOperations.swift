import Documents
import Imaging
import Platform
import ReadoutCore
import Storage

/// Which statements are wanted, and which files.
public struct StatementRequest: Sendable {
    public let period: Range<CivilDate>
    public var account: String?
    public var interpolates = false
    /// Gets one PDF for each account.
    public var folder: FilePath?
    /// One .xlsx file for all of them.
    public var workbook: FilePath?

    public init(period: Range<CivilDate>) { self.period = period }
}

/// Statements for accounts, and the balances of main meters.
public struct StatementOperations: Area {
    let store: Store

    /// So many statements are held at once, while their PDFs are drawn side by side.
    private static let statementsPerBatch = 32

    /// The settings, completed by what was entered on the page.
    public func letterhead() throws -> Letterhead { try database.read { try $0.letterhead(settings) } }

    /// It counts where the settings say nothing.
    public func enter(_ letterhead: Letterhead) throws {
        try database.write { try $0.setState(Transaction.letterheadKey, to: letterhead) }
    }

    /// Those of closed periods, newest first.
    public func issued(to account: String) throws -> [Statement] {
        try database.read { try $0.statements(ofAccount: account) }.sorted {
            $0.period.lowerBound > $1.period.lowerBound
        }
    }

    /// Of each main meter that was in service, from today's readings.
    public func balances(in period: Range<CivilDate>, interpolating: Bool) throws -> [Balance] {
        try database.read {
            try StatementRun(period, interpolating: interpolating, settings: settings, in: $0).balances(in: $0)
        }
    }

    /// Hands over each account's outcome in the order of their names, with its PDF's path once that is written.
    /// Returns the warnings that concern the whole period.
    public func make(_ request: StatementRequest, take: (StatementOutcome, _ pdf: FilePath?) throws -> Void) throws
        -> [String]
    {
        let run = try database.read { transaction in
            let run = try StatementRun(
                request.period, interpolating: request.interpolates, settings: settings, in: transaction)
            guard try run.isClosed || !transaction.tariffItems().isEmpty else { throw Refusal(.noTariffs) }
            return run
        }
        let wanted = request.account.map(Account.key)
        let names = run.accountNames.filter { wanted == nil || Account.key($0) == wanted }
        if let account = request.account, names.isEmpty {
            throw Refusal("no meter is billed to \(account.quoted) in this period")
        }
        try request.folder?.createFolder()
        let language = run.letterhead.language ?? .english
        func makeAll(into workbook: StatementWorkbook?) throws {
            for start in stride(from: 0, to: names.count, by: Self.statementsPerBatch) {
                let outcomes = try names[start...].prefix(Self.statementsPerBatch).compactMap { name in
                    try database.read { try run.outcome(for: name, in: $0) }
                }
                try outcomes.forEachInParallel(width: settings.intake.workers) { outcome in
                    try request.folder.map { try writePDF(of: outcome, language: language, to: $0) } ?? (outcome, nil)
                } take: { _, result in
                    let (outcome, path) = try result.get()
                    try workbook?.add(outcome)
                    try take(outcome, path)
                }
            }
        }
        if let path = request.workbook {
            try WorkbookWriter.write(path) { try makeAll(into: StatementWorkbook($0, period: request.period)) }
        } else {
            try makeAll(into: nil)
        }
        guard request.account == nil, !run.isClosed else { return run.warnings }
        let balances = try database.read(run.balances)
        return run.warnings
            + balances.compactMap { balance in
                balance.warning(beyond: settings.billing.differencePercent).map { "\(balance.main.code): \($0)" }
            }
    }

    func writePDF(of outcome: StatementOutcome, language: Language, to folder: FilePath) throws -> (
        StatementOutcome, FilePath?
    ) {
        guard let statement = outcome.statement else { return (outcome, nil) }
        let crops = StatementCrops(records: RecordOperations(store: store))
        var (outcome, lost) = (outcome, Problems())
        let layout = StatementLayout(statement, language: statement.account.language ?? language)
        let document = try layout.document { id, field in
            try lost.collect { try Refusal.at("record \(id)") { try crops.crop(of: id, field: field) } } ?? nil
        }
        outcome.warnings += (lost.refusal?.reasons ?? []).map { .other("no picture for \($0)") }.distinct
        let path = folder / FilePath(DocumentName.make(statement.account.name, period: statement.period, ending: "pdf"))
        let pdf = try document.pdf()
        if pdf.lacksCharacters {
            outcome.warnings.append(
                .other("\(path) shows some characters as boxes; install a font for them, such as fonts-noto-cjk")
            )
        }
        try path.write(pdf.bytes)
        return (outcome, path)
    }

}
