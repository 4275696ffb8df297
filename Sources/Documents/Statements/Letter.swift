import ReadoutCore

/// The words of a mail to a tenant.
public struct Letter: Sendable {
    public let subject: String
    public let text: String
    /// Of the statement that goes with it. It is plain ASCII, which every mail program keeps.
    public private(set) var fileName = ""

    /// It goes with the statement's PDF.
    public init(for statement: Statement, language: Language) {
        let say = StatementWording(language, issuer: statement.issuer)
        let days = say.days(statement.period)
        subject = "\(say.title(of: statement)) \(days)"
        let place = say.place(of: statement).map { " (\($0))" } ?? ""
        let opening = say("letter.statement", ["days": days, "place": place])
        var figures = ["\(say.outcomeName(of: statement)): \(say.sum(statement.balance.magnitude))"]
        figures += say.paymentDetails(of: statement).map { "\($0.name): \($0.text)" }
        text = Self.joined([opening, figures.joined(separator: "\n"), statement.issuer.note], say, statement.issuer)
        fileName = say("letter.file-name") + "_\(statement.period.lowerBound)_\(statement.period.lastDay).pdf"
    }

    /// It brings the tenant's link to the page.
    public init(askingToRead link: String, until lastDay: CivilDate?, issuer: Statement.Issuer, language: Language) {
        let say = StatementWording(language, issuer: issuer)
        subject = say("letter.reading.subject")
        let request = say("letter.reading.request")
        let privacy = say("letter.reading.privacy")
        let end = lastDay.map { say("letter.reading.until", ["date": say.date($0)]) } ?? ""
        text = Self.joined([request, link, privacy + end], say, issuer)
    }

    private static func joined(_ paragraphs: [String?], _ say: StatementWording, _ issuer: Statement.Issuer) -> String {
        let all: [String?] = [say("letter.greeting")] + paragraphs + [issuer.sender]
        return all.compactMap { $0 }.joined(separator: "\n\n") + "\n"
    }
}
