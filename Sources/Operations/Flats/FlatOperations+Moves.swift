import ReadoutCore
import Storage

/// What is let to a tenant.
public enum Premises: Sendable {
    /// The building may be left out if only one has such a flat.
    case flat(String, building: String?)
    /// If it is in a flat, it stands for that flat.
    case meter(String)
}

/// What a change of tenants came to.
public struct MoveOutcome: Sendable {
    /// The flat's title, or the meter's id.
    public let subject: String
    /// The meters in service that it concerns.
    public let meters: [String]
    /// The move that was corrected or taken back.
    public let former: Tenancy?
}

extension FlatOperations {
    /// `account` is nil for a flat that falls empty. See `[Tenancy].move` for how this corrects a date.
    public func move(_ premises: Premises, to account: String?, on day: CivilDate, persons: Int?) throws -> MoveOutcome
    {
        try editMoves(of: premises, persons: persons.map { ($0, day) }) { tenancies, transaction in
            let replaced = tenancies.first { $0.since == day }
            try transaction.checkIsNoRenaming(from: replaced, to: account)
            let formerDay = try tenancies.move(to: account, on: day)
            return formerDay.map { Tenancy(account: account, since: $0) } ?? replaced
        }
    }

    /// Puts `new` in place of the move on `day`, which is nil for the tenant from the start.
    public func correctMove(of premises: Premises, on day: CivilDate?, to new: Tenancy, persons: Int?) throws
        -> MoveOutcome
    {
        try editMoves(of: premises, persons: persons.map { ($0, new.since) }) { tenancies, transaction in
            guard let old = tenancies.first(where: { $0.since == day }) else { throw Refusal(cause: "unknown-move") }
            guard new.since == day || !tenancies.contains(where: { $0.since == new.since }) else {
                throw Refusal(cause: "move-on-same-day", ["date": Phrase(firstDay: new.since)])
            }
            try transaction.checkIsNoRenaming(from: old, to: new.account)
            tenancies.removeAll { $0.since == day }
            tenancies.set(new)
            return old
        }
    }

    /// The latest of the moves that `isMeant` holds for. The tenant before it then stays on.
    public func takeBackMove(of premises: Premises, where isMeant: (Tenancy) -> Bool) throws -> MoveOutcome {
        try editMoves(of: premises, persons: nil) { tenancies, _ in
            guard let index = tenancies.lastIndex(where: isMeant) else { throw Refusal(cause: "unknown-move") }
            return tenancies.remove(at: index)
        }
    }

    /// `edit` returns the move that it corrected or took back.
    private func editMoves(
        of premises: Premises, persons: (count: Int, since: CivilDate?)?,
        _ edit: (inout [Tenancy], Transaction) throws -> Tenancy?
    ) throws -> MoveOutcome {
        try change { ledger in
            let register = try ledger.catalog().register
            var flats = try ledger.transaction.flats()
            var flat: Flat
            switch premises {
            case .flat(let name, let building): flat = try flats.flat(name, in: building)
            case .meter(let code):
                var meter = try register.meter(code)
                guard let own = meter.flatKey.flatMap({ flats[$0] }) else {
                    let former = try edit(&meter.tenancies, ledger.transaction)
                    try check(meter.tenancies)
                    _ = try ledger.save([meter])
                    return MoveOutcome(subject: meter.code, meters: [meter.code], former: former)
                }
                flat = own
            }
            var tenancies = flat.tenancies
            let former = try edit(&tenancies, ledger.transaction)
            try check(tenancies)
            flat.setTenancies(tenancies)
            if let persons { flat.setPersons(persons.count, since: persons.since) }
            flats[flat.key] = flat
            try ledger.save(flats)
            let meters = register.meters.filter { $0.flatKey == flat.key && $0.retiredOn == nil }
            return MoveOutcome(subject: flat.title, meters: meters.map(\.code), former: former)
        }
    }

    private func check(_ tenancies: [Tenancy]) throws {
        for name in tenancies.compactMap(\.account) { _ = try Account.check(name: name) }
        try tenancies.checkNoneIsFarAhead()
    }
}
