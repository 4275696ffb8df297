import Documents
import Platform
import ReadoutCore
import Storage

/// Mailing statements and links. Each mail is noted before it is handed over, so that none goes out twice unasked.
public struct MailOperations: Area {
    let store: Store

    /// A request to read the meters that is older than this was for an earlier round.
    private static let daysOfRound = 14
    /// It leaves room in a token's name for a date and a count.
    private static let longestNameInToken = 40

    /// Who would get what. It sends nothing.
    public func plan(_ request: MailRequest) throws -> [Dispatch] {
        _ = try server()
        let all: [Dispatch]
        switch request.content {
        case .statements(let dates): all = try statements(within: dates, request)
        case .links: all = try links(request)
        }
        let language = try database.read { try $0.language(settings) }
        return try language.sorted(all) { [$0.statement?.building ?? "", $0.account.name] }.map { dispatch in
            try database.read { try withState(dispatch, repeats: request.repeats, in: $0) }
        }
    }

    /// Sends one of a plan's mails, if it is ready, and returns how it then stands.
    public func send(_ planned: Dispatch, by author: Author) throws -> Dispatch {
        guard planned.state == .ready, let email = planned.account.email else { return planned }
        var dispatch = planned
        let (message, tokenName) = try compose(planned, to: MailAddress.list(parsing: email), by: author)
        var mailing = Mailing(address: email, by: author)
        guard try note(mailing, of: planned, ifStill: planned.earlier) else {
            try tokenName.map(TokenOperations(store: store).revoke)
            dispatch.state = .sentBefore
            return dispatch
        }
        let begun = mailing
        switch try server().send(message) {
        case .accepted:
            mailing.isAccepted = true
            try note(mailing, of: planned, ifStill: begun)
            dispatch.state = .sent
            dispatch.lastSent = zone.timestamp(mailing.begunAt)
            return dispatch
        case .unconfirmed(let words):
            dispatch.state = .unsure
            dispatch.problem = words
            dispatch.stopsSending = true
            return dispatch
        case .unreachable(let words):
            dispatch.problem = words
            dispatch.stopsSending = true
        case .refused(let words):
            dispatch.problem = words
        }
        dispatch.state = .failed
        try note(planned.earlier, of: planned, ifStill: begun)
        try tokenName.map(TokenOperations(store: store).revoke)
        return dispatch
    }

    private func server() throws -> MailServer {
        guard let server = settings.mail else { throw Refusal(cause: "no-mail-server") }
        return server
    }

    /// False if another run has changed the record meanwhile.
    @discardableResult
    private func note(_ mailing: Mailing?, of dispatch: Dispatch, ifStill expected: Mailing?) throws -> Bool {
        try database.write { transaction in
            guard try transaction.mailing(of: dispatch.subject, to: dispatch.account.name) == expected else {
                return false
            }
            try transaction.setMailing(mailing, of: dispatch.subject, to: dispatch.account.name)
            return true
        }
    }

    /// They go to the address that the account has today, and not to the one on the statement.
    private func statements(within dates: Range<CivilDate>, _ request: MailRequest) throws -> [Dispatch] {
        let periods = try database.read { transaction in
            let scope = try request.building.map(transaction.building(named:)) ?? .everything
            let all = try transaction.closedPeriods().all + transaction.finalPeriods()
            return all.filter { $0.dates.clamped(to: dates) == $0.dates && $0.scope.overlaps(scope) }
        }
        var dispatches: [Dispatch] = []
        for period in periods {
            let names = try database.read { try $0.accountNames(billedIn: period) }
            for name in names where Account.key(request.account ?? name) == Account.key(name) {
                try database.read { transaction in
                    guard let statement = try transaction.statement(ofAccount: name, in: period) else { return }
                    let account = try transaction.account(named: name) ?? Account(name: name)
                    dispatches.append(Dispatch(account: account, statement: statement))
                }
            }
        }
        guard !dispatches.isEmpty else { throw Refusal(cause: "nothing-closed-to-send") }
        return dispatches
    }

    private func links(_ request: MailRequest) throws -> [Dispatch] {
        _ = try pageAddress()
        let today = zone.timestamp(ThisProcess.now).date
        return try database.read { transaction in
            let scope = try request.building.map(transaction.building(named:)) ?? .everything
            let meters = try transaction.catalog().register.meters.filter { scope.covers($0) && $0.retiredOn == nil }
            let names = meters.compactMap { $0.account(on: today) }.distinctAccounts
            let wanted = names.filter { Account.key(request.account ?? $0) == Account.key($0) }
            if let account = request.account, wanted.isEmpty {
                throw Refusal(cause: "account-without-meter", ["account": account])
            }
            return try wanted.map {
                Dispatch(account: try transaction.account(named: $0) ?? Account(name: $0), statement: nil)
            }
        }
    }

    private func withState(_ original: Dispatch, repeats: Bool, in transaction: Transaction) throws -> Dispatch {
        var dispatch = original
        dispatch.earlier = try transaction.mailing(of: dispatch.subject, to: dispatch.account.name)
        if let earlier = dispatch.earlier {
            dispatch.lastSent = zone.timestamp(earlier.begunAt)
            let age: Int = ThisProcess.now - earlier.begunAt
            let isOutdated = dispatch.statement == nil && age > Self.daysOfRound * Seconds.day
            if !repeats, !isOutdated {
                dispatch.state = earlier.isAccepted ? .sentBefore : .unsure
                return dispatch
            }
        }
        if let email = dispatch.account.email {
            if (try? MailAddress.list(parsing: email)) == nil { dispatch.state = .badAddress }
        } else {
            dispatch.state = .noAddress
        }
        return dispatch
    }

    /// For a link, also the name of the token that was made for it.
    private func compose(_ dispatch: Dispatch, to recipients: [MailAddress], by author: Author) throws
        -> (message: MailMessage, tokenName: String?)
    {
        let statements = StatementOperations(store: store)
        let letterhead = try statements.letterhead()
        let account = dispatch.account
        let letter: Letter
        var pdf: DownloadFile?
        var tokenName: String?
        if let statement = dispatch.statement {
            letter = Letter(for: statement, language: account.language ?? letterhead.language ?? .english)
            pdf = try statements.pdf(of: statement)
        } else {
            let (token, secret) = try TokenOperations(store: store).add(
                named: freeTokenName(for: account, at: author.instant), access: .account, account: account.name,
                by: author)
            tokenName = token.name
            letter = Letter(
                askingToRead: try pageAddress() + "#token=" + secret, until: token.lastDay, issuer: letterhead.issuer,
                language: account.language ?? letterhead.language ?? .english)
        }
        var message = MailMessage(to: recipients, subject: letter.subject, text: letter.text)
        message.senderName = letterhead.issuer.senderName
        message.pdf = pdf.map { (letter.fileName, $0.bytes) }
        return (message, tokenName)
    }

    private func pageAddress() throws -> String {
        guard let web = settings.web, web.isOpenToOthers else { throw Refusal(cause: "no-link-for-tenants") }
        return web.link
    }

    private func freeTokenName(for account: Account, at now: Instant) throws -> String {
        let stem =
            "\(account.name.printable.prefix(Self.longestNameInToken).trimmed), mailed \(zone.timestamp(now).date)"
        let taken = Set(try database.read { try $0.tokens() }.map { $0.name.lowercased() })
        var name = stem
        var count = 1
        while taken.contains(name.lowercased()) {
            count += 1
            name = "\(stem) \(count)"
        }
        return name
    }
}
