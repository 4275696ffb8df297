import ReadoutCore
import Storage

/// The rules and settings from which the stored verdicts were derived. Every process judges by the stored edition, so
/// a daemon that has not read new settings yet cannot mix two.
struct HistoryEdition: Codable, Equatable {
    private static let key = "history-edition"

    private var rulesVersion = History.version
    let jumpFactor: Double
    /// Nil if it was stored by rules that did without it.
    let minimumConfidence: Double?

    init(_ settings: Settings) {
        jumpFactor = settings.jumpFactor
        minimumConfidence = settings.minimumConfidence
    }

    init?(storedIn transaction: Transaction) throws {
        guard let stored = try transaction.state(Self.key, as: Self.self) else { return nil }
        self = stored
    }

    /// Derives all verdicts again, unless they are of this edition already.
    func bringIntoForce(in ledger: Ledger) throws {
        let transaction = ledger.transaction
        let old = try HistoryEdition(storedIn: transaction)
        guard old != self else { return }
        try transaction.setState(Self.key, to: self)
        for type in try ledger.catalog().deviceTypes {
            // Other rules may also take other things from a record.
            if old?.rulesVersion != rulesVersion { try ledger.refreshAll(typeID: type.id) }
            try ledger.rejudgeAll(typeID: type.id)
            try ledger.settle()
        }
    }
}
