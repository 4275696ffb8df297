import ReadoutCore
import Storage

/// The details of those who are billed. An account exists as soon as a meter names it.
public struct AccountOperations: Area {
    let store: Store

    /// By name, each with the meters that are billed to it on this day.
    public func all(on day: CivilDate) throws -> [(account: Account, meters: [String])] {
        let (stored, meters) = try database.read { (try $0.accounts(), try $0.catalog().register.meters) }
        let named = meters.flatMap(\.tenancies).compactMap(\.account).map(Account.init)
        let accounts = Dictionary((stored + named).map { (Account.key($0.name), $0) }) { first, _ in first }
        let inService = meters.filter { $0.retiredOn ?? day >= day }
        let held = Dictionary(grouping: inService) { $0.account(on: day).map(Account.key) }
        return accounts.sorted { $0.key < $1.key }.map { ($1, (held[$0] ?? []).map(\.code)) }
    }

    /// Changes only what `details` names. Refuses an account that is unknown, since its name may be mistyped.
    public func edit(_ details: AccountChange) throws {
        try change { ledger in
            let key = Account.key(details.name)
            let names = try ledger.catalog().register.meters.flatMap(\.tenancies).compactMap(\.account)
            let known = try ledger.transaction.account(named: key)?.name ?? names.first { Account.key($0) == key }
            guard let known else { throw Refusal(.unknownAccount(details.name)) }
            var named = AccountChange(name: known)
            named.columns = details.columns
            _ = try ledger.save([named])
        }
    }

    /// Its meters, and the statements of closed periods, stay as they are.
    public func forgetDetails(of name: String) throws {
        try database.write { transaction in
            guard try transaction.account(named: name) != nil else { throw Refusal("\(name.quoted) has no details") }
            try transaction.removeAccount(named: name)
        }
    }

    /// In the columns that an import reads.
    public static func csv(of accounts: [Account], dialect: CSVDialect) -> String {
        var seen: Set<String> = []
        let own = accounts.flatMap(\.extras).map(\.name).filter { seen.insert(Sheet.key(for: $0)).inserted }
        let lines = accounts.map { account in
            let extras = own.map { name in
                account.extras.first { Sheet.key(for: $0.name) == Sheet.key(for: name) }?.value
            }
            return dialect.line(
                ([account.name, account.address, account.email, account.language?.rawValue] + extras).map(
                    TableCell.text))
        }
        return dialect.header(["account", "address", "email", "language"] + own) + lines.joined()
    }
}

extension Ledger {
    func save(_ changes: [AccountChange]) throws -> ImportSummary {
        var summary = ImportSummary()
        for change in changes {
            let old = try transaction.account(named: change.name)
            let new = try Refusal.at(change.name.printable) {
                try change.applied(to: old ?? Account(name: change.name))
            }
            summary.note("account", new.name, from: old?.details, to: new.details)
            if new != old { try transaction.save(new) }
        }
        return summary
    }
}

extension Account {
    fileprivate var details: ImportSummary.Details {
        let known = [("address", address), ("email", email), ("language", language?.rawValue)]
        return known.compactMap { name, text in text.map { (name, $0) } } + extras.map { ($0.name, $0.value) }
    }
}
