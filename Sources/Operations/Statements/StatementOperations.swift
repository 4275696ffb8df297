import Documents
import Imaging
import Platform
import ReadoutCore
import Storage

/// Which statements are wanted, and which files.
public struct StatementRequest: Sendable {
    public let period: Range<CivilDate>
    public var account: String?
    public var building: String?
    public var interpolates = false
    /// Only the final statements that lie within the period.
    public var isFinal = false
    /// Gets one PDF for each account.
    public var folder: FilePath?
    /// One .xlsx file for all of them.
    public var workbook: FilePath?

    public init(period: Range<CivilDate>) { self.period = period }
}

/// Statements for accounts, and the balances of main meters.
public struct StatementOperations: Area {
    let store: Store

    /// The wanted statements of one building.
    private struct Batch {
        let names: [String]
        let outcome: (String) throws -> StatementOutcome?
        var notices: () throws -> PeriodNotices = { PeriodNotices() }
    }

    /// So many statements are held at once, while their PDFs are drawn side by side.
    private static let statementsHeld = 32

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
    public func balances(in period: Range<CivilDate>, building: String?, interpolating: Bool) throws -> [Balance] {
        let facts = try database.read { try BillingFacts(in: $0, of: database, settings: settings) }
        let source = facts.useSource(interpolating: interpolating)
        var seen: Set<MeterID> = []
        return try facts.scopes(building: building)
            .flatMap { try facts.priced(period, in: $0).balances(in: $0, source: source) }
            .filter { seen.insert($0.main.id).inserted }
    }

    /// One account's, without what concerns the whole period.
    public func outcomes(_ request: StatementRequest) throws -> [StatementOutcome] {
        try batches(for: request).flatMap { try $0.names.compactMap($0.outcome) }
    }

    /// Hands over each account's outcome, by building and in the order of their names, with its PDF's path once that is
    /// written.
    public func make(_ request: StatementRequest, take: (StatementOutcome, _ pdf: FilePath?) throws -> Void) throws
        -> PeriodNotices
    {
        let batches = try batches(for: request)
        try request.folder?.createFolder()
        let language = try letterhead().language ?? .english
        var notices = PeriodNotices()
        func makeAll(into workbook: StatementWorkbook?) throws {
            for batch in batches {
                for start in stride(from: 0, to: batch.names.count, by: Self.statementsHeld) {
                    let outcomes = try batch.names[start...].prefix(Self.statementsHeld).compactMap(batch.outcome)
                    try outcomes.forEachInParallel(width: settings.intake.workers) { outcome in
                        guard let folder = request.folder else { return (outcome, FilePath?.none) }
                        return try Refusal.at(outcome.account.printable) {
                            try writePDF(of: outcome, language: language, to: folder)
                        }
                    } take: { _, result in
                        let (outcome, path) = try result.get()
                        try workbook?.add(outcome)
                        try take(outcome, path)
                    }
                }
                notices.add(try batch.notices())
            }
            try workbook?.addSummary()
            // A workbook for one account may go to that tenant, who must learn nothing of the others.
            if request.account == nil { try workbook?.add(notices) }
        }
        if let path = request.workbook {
            try WorkbookWriter.write(path) {
                try makeAll(into: StatementWorkbook($0, period: request.period, language: language))
            }
        } else {
            try makeAll(into: nil)
        }
        return notices
    }

    private func batches(for request: StatementRequest) throws -> [Batch] {
        let reconciliation = try database.read { try Reconciliation(in: $0, of: database, settings: settings) }
        let facts = reconciliation.facts
        let wanted = request.account.map(Account.key)
        var batches: [Batch] = []
        for scope in try scopes(for: request, facts) {
            if request.isFinal {
                batches += try facts.finalStatements(overlapping: request.period, in: scope)
                    .filter { wanted == nil || Account.key($0.account.name) == wanted }
                    .map { closed in Batch(names: [closed.account.name]) { _ in StatementOutcome(closed) } }
                continue
            }
            let run = try StatementRun(
                request.period, scope: scope, interpolating: request.interpolates, reconciliation: reconciliation)
            guard !run.closedParts.isEmpty || facts.isPriced else { throw Refusal(cause: "no-tariffs") }
            let names = try run.accountNames().filter { wanted == nil || Account.key($0) == wanted }
            // Whoever asks for one account that has nothing left to be billed for means its final statement.
            func outcome(for name: String) throws -> StatementOutcome? {
                let final = wanted == nil ? nil : run.current.finalStatements(of: name).last
                return try run.outcome(for: name) ?? final.map(StatementOutcome.init)
            }
            if wanted == nil || !names.isEmpty {
                batches.append(Batch(names: names, outcome: outcome, notices: run.notices))
            }
        }
        if request.isFinal, batches.isEmpty { throw Refusal(cause: "unknown-final-statement") }
        if let account = request.account, batches.isEmpty {
            throw Refusal(cause: "account-not-billed", ["account": account])
        }
        return batches
    }

    /// The dates need not fit the closed periods of buildings in which the wanted account has no meter.
    private func scopes(for request: StatementRequest, _ facts: BillingFacts) throws -> [BillingScope] {
        if request.building == nil, facts.closed.period(request.period, in: .everything)?.scope == .everything {
            return [.everything]
        }
        let all = try facts.scopes(building: request.building)
        guard let wanted = request.account.map(Account.key) else { return all }
        let meters = facts.catalog.register.meters.filter { meter in
            meter.tenancies.contains { $0.account.map(Account.key) == wanted }
        }
        let flats = facts.flats.byKey.values.filter { flat in flat.tenancies.contains { $0.isOfAccount(wanted) } }
        let own = all.filter { scope in
            meters.contains(where: scope.covers) || flats.contains { scope.overlaps(.building($0.building)) }
        }
        return own.isEmpty ? all : own
    }

    func writePDF(of outcome: StatementOutcome, language: Language, to folder: FilePath) throws -> (
        StatementOutcome, FilePath?
    ) {
        guard let statement = outcome.statement else { return (outcome, nil) }
        let crops = StatementCrops(records: RecordOperations(store: store))
        var (outcome, lost) = (outcome, Problems())
        let layout = StatementLayout(statement, language: statement.account.language ?? language)
        let document = try layout.document { id, field in
            try lost.collect {
                try Refusal.at(Phrase("place.record", ["record": id])) { try crops.crop(of: id, field: field) }
            } ?? nil
        }
        outcome.warnings +=
            (lost.refusal?.reasons ?? []).map { Phrase("warning.no-picture", ["reason": $0.phrase]) }.distinct
        let building = statement.isOneOfSeveral == true ? statement.building : nil
        let kind = statement.isFinal == true ? "final" : nil
        let subject = [statement.account.name, building, kind].compactMap { $0 }.joined(separator: ", ")
        let path = folder / FilePath(DocumentName.make(subject, period: statement.period, ending: "pdf"))
        if let order = PaymentOrder(for: statement), statement.issuer.iban != nil, order.code == nil {
            outcome.warnings.append(Phrase("warning.no-payment-code"))
        }
        let pdf = try document.pdf()
        if pdf.lacksCharacters {
            outcome.warnings.append(
                Phrase("warning.lacks-font", ["path": path])
            )
        }
        try path.write(pdf.bytes)
        return (outcome, path)
    }
}
