import Operations
import Platform
import ReadoutCore

/// Says why accounts get no statement. Each reason is given once, since all below one main meter may share it.
struct MissingFigures {
    private static let mostMetersNamed = 5

    private var explained: Set<[String]> = []
    private(set) var accountCount = 0

    mutating func explain(_ outcome: StatementOutcome, with log: (String) -> Void) {
        accountCount += 1
        let reasons = outcome.missing?.reasons ?? []
        let fresh = reasons.filter { reason in
            guard let meter = reason.places.last?.description else { return true }
            return explained.insert([meter, reason.cause.description]).inserted
        }
        for reason in fresh { log("no statement for \(outcome.account): \(reason.advisedText)") }
        guard fresh.isEmpty else { return }
        let meters = reasons.compactMap(\.places.last?.description).distinct
        let rest = meters.count > Self.mostMetersNamed ? " and others" : ""
        log(
            "no statement for \(outcome.account): see \(meters.prefix(Self.mostMetersNamed).joined(separator: ", "))\(rest) above"
        )
    }
}
