import Platform
import ReadoutCore
import Storage

/// What a person says to pick out one stored payment. What is nil may be anything.
public struct PaymentChoice: Sendable {
    public let account: String
    public let date: CivilDate
    public var amount: ExactDecimal?
    public var isMonthly: Bool?

    public init(account: String, date: CivilDate) {
        self.account = account
        self.date = date
    }

    /// Refuses if none fits, or several that differ.
    func place(among payments: [Payment]) throws -> Int {
        let places = payments.indices.filter { fits(payments[$0]) }
        guard let place = places.last else { throw Refusal(cause: "unknown-payment") }
        guard places.allSatisfy({ payments[$0].amount == payments[place].amount }) else {
            throw Refusal(cause: "several-payments-fit", ["count": places.count])
        }
        return place
    }

    private func fits(_ payment: Payment) -> Bool {
        guard Account.key(payment.account) == Account.key(account.trimmed), payment.date == date else { return false }
        if let amount, payment.amount != amount { return false }
        return isMonthly == nil || payment.isMonthly == isMonthly
    }
}

/// The advances that accounts have paid.
public struct PaymentOperations: Area {
    let store: Store

    /// By account, and then the oldest first.
    public func all(of account: String?) throws -> [Payment] {
        let (payments, language) = try database.read { (try $0.payments(), try $0.language(settings)) }
        let wanted = payments.filter { Account.key($0.account) == Account.key(account?.trimmed ?? $0.account) }
        return try language.sorted(wanted) { [$0.account] }
    }

    /// If a closed statement has credited it, the next one takes that back.
    public func remove(_ choice: PaymentChoice) throws -> Payment {
        try remove(at: choice.place, from: { try $0.payments() }, saving: { try $0.setPayments($1) })
    }

    /// In the columns that an import reads.
    public static func csv(of payments: [Payment], dialect: CSVDialect) -> String {
        let lines = payments.map { payment in
            dialect.line([
                .text(payment.account), .date(payment.date), .number(payment.amount), .text(payment.building),
                .text(payment.isMonthly ? "yes" : nil),
            ])
        }
        return dialect.header(["account", "date", "amount", "building", "monthly"]) + lines.joined()
    }
}
