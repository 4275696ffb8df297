import Platform
import ReadoutCore
import Storage

/// The details of those who are billed. An account exists as soon as a meter or a flat names it.
public struct AccountOperations: Area {
    let store: Store

    /// By name, each with the meters that are billed to it on this day.
    public func all(on day: CivilDate) throws -> [(account: Account, meters: [String])] {
        let (stored, meters) = try database.read { (try $0.accounts(), try $0.catalog().register.meters) }
        let named = try database.read { try $0.tenantNames() }.map(Account.init)
        let accounts = Dictionary((stored + named).map { (Account.key($0.name), $0) }) { first, _ in first }
        let inService = meters.filter { $0.retiredOn ?? day >= day }
        let held = Dictionary(grouping: inService) { $0.account(on: day).map(Account.key) }
        let language = try database.read { try $0.language(settings) }
        let ordered = try language.sorted(accounts.sorted { $0.key < $1.key }) { [$0.value.name] }
        return ordered.map { ($0.value, (held[$0.key] ?? []).map(\.code)) }
    }

    /// Changes only what `details` names. Refuses an account that is unknown, since its name may be mistyped, unless it
    /// is to have several flats: that must be said before a list can give it any.
    public func edit(_ details: AccountChange) throws {
        try change { ledger in
            let isAnnounced = try details.applied(to: Account(name: details.name)).hasSeveralFlats == true
            guard let name = try ledger.transaction.knownName(details.name) ?? (isAnnounced ? details.name : nil) else {
                throw Refusal(cause: "unknown-account", ["account": details.name])
            }
            var named = AccountChange(name: name)
            named.columns = details.columns
            _ = try ledger.save([named])
        }
    }

    /// In its meters and flats, its details, its payments, its link and the closed periods. It changes no figure.
    public func rename(_ oldName: String, to newName: String) throws {
        let new = try Account.check(name: newName)
        try change { ledger in
            let transaction = ledger.transaction
            guard let old = try transaction.knownName(oldName.trimmed) else {
                throw Refusal(cause: "unknown-account", ["account": oldName])
            }
            if Account.key(old) != Account.key(new) { try checkIsFree(new, for: old, in: transaction) }
            if var account = try transaction.account(named: old) {
                account.name = new
                try transaction.removeAccount(named: old)
                try transaction.save(account)
            }
            func renamed(_ tenancies: [Tenancy]) -> [Tenancy] {
                tenancies.map { $0.isOfAccount(old) ? Tenancy(account: new, since: $0.since) : $0 }
            }
            let before = try transaction.flats()
            var flats = before
            for flat in before.all { flats[flat.key]?.setTenancies(renamed(flat.tenancies)) }
            try transaction.save(flats, replacing: before)
            for var meter in try ledger.catalog().register.meters where renamed(meter.tenancies) != meter.tenancies {
                meter.tenancies = renamed(meter.tenancies)
                try transaction.save(meter)
            }
            for token in try transaction.tokens() where token.account.map(Account.key) == Account.key(old) {
                try transaction.setAccount(new, ofTokenNamed: token.name)
            }
            var payments = try transaction.payments()
            for index in payments.indices where Account.key(payments[index].account) == Account.key(old) {
                payments[index].account = new
            }
            try transaction.setPayments(payments)
            try transaction.renameBilledAccount(old, to: new)
        }
    }

    /// Details alone may have been imported under the right name already.
    private func checkIsFree(_ new: String, for old: String, in transaction: Transaction) throws {
        let isTenant = try transaction.tenantNames().contains { Account.key($0) == Account.key(new) }
        let bothHaveDetails = try transaction.account(named: new) != nil && transaction.account(named: old) != nil
        let hasLink = try transaction.tokens().contains { $0.account.map(Account.key) == Account.key(new) }
        guard !isTenant, !bothHaveDetails, !hasLink, try !transaction.hasStatements(ofAccount: new) else {
            throw Refusal(cause: "account-exists", ["account": new])
        }
    }

    /// Its meters, and the statements of closed periods, stay as they are.
    public func forgetDetails(of name: String) throws {
        try database.write { transaction in
            guard try transaction.account(named: name) != nil else {
                throw Refusal(cause: "account-without-details", ["account": name])
            }
            try transaction.removeAccount(named: name)
            try transaction.forgetMailAddresses(of: name)
        }
    }

    /// In the columns that an import reads.
    public static func csv(of accounts: [Account], dialect: CSVDialect) -> String {
        var seen: Set<String> = []
        let own = accounts.flatMap(\.rareColumns).map(\.name).filter { seen.insert(Sheet.key(for: $0)).inserted }
        let lines = accounts.map { account in
            let extras = own.map { name in
                account.rareColumns.first { Sheet.key(for: $0.name) == Sheet.key(for: name) }?.value
            }
            return dialect.line(
                ([account.name, account.address, account.email, account.language?.rawValue] + extras).map(
                    TableCell.text))
        }
        return dialect.header(["account", "address", "email", "language"] + own) + lines.joined()
    }
}

extension Transaction {
    /// The account's own spelling. Nil if there is none of this name.
    fileprivate func knownName(_ name: String) throws -> String? {
        if let known = try account(named: name)?.name { return known }
        if let known = try tenantNames().first(where: { Account.key($0) == Account.key(name) }) { return known }
        if let known = try payments().first(where: { Account.key($0.account) == Account.key(name) }) {
            return known.account
        }
        return try statements(ofAccount: name).first?.account.name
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
        return known.compactMap { name, text in text.map { (name, $0) } } + rareColumns.map { ($0.name, $0.value) }
    }

    /// Those that a list has only if some account needs them.
    fileprivate var rareColumns: [Meter.Column] {
        extras + (hasSeveralFlats == true ? [Meter.Column(name: "several_flats", value: "yes")] : [])
    }
}
