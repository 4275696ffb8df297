import ReadoutCore

/// The last time that one thing was mailed to one account.
public struct Mailing: Equatable, Sendable {
    public let address: String
    public let begunAt: Instant
    public let begunBy: String
    /// False while it is under way, and for good if the mail server's answer never came.
    public var isAccepted = false

    public init(address: String, by author: Author) {
        self.address = address
        begunAt = author.instant
        begunBy = author.name
    }
}

extension Transaction {
    public func mailing(of subject: String, to account: String) throws -> Mailing? {
        try all(
            "SELECT address, begun_at, begun_by, accepted FROM mailings WHERE account_key = ? AND subject = ?",
            Account.key(account), subject
        ) { row in
            let author = Author(name: row.text("begun_by"), instant: row.instant("begun_at"))
            var mailing = Mailing(address: row.text("address"), by: author)
            mailing.isAccepted = row.bool("accepted")
            return mailing
        }.first
    }
}

extension WritingTransaction {
    /// What was sent stays noted.
    public func forgetMailAddresses(of account: String) throws {
        try run("UPDATE mailings SET address = '' WHERE account_key = ?", Account.key(account))
    }

    /// Nil forgets it.
    public func setMailing(_ mailing: Mailing?, of subject: String, to account: String) throws {
        let key = Account.key(account)
        guard let mailing else {
            return try run("DELETE FROM mailings WHERE account_key = ? AND subject = ?", key, subject)
        }
        try run(
            "INSERT OR REPLACE INTO mailings VALUES (?, ?, ?, ?, ?, ?)", key, subject, mailing.address, mailing.begunAt,
            mailing.begunBy, mailing.isAccepted)
    }
}
