import ReadoutCore

/// What a person says about an account, in options or in a row of a sheet.
public struct AccountChange: Sendable {
    public let name: String
    /// `address`, `email`, `language`, `several_flats`, or one of the user's own. An empty value clears it.
    public var columns: [Meter.Column] = []

    public init(name: String) { self.name = name }

    func applied(to original: Account) throws -> Account {
        var (account, problems) = (original, Problems())
        _ = try Account.check(name: name)
        for column in columns {
            try problems.collect {
                try Refusal.at(column.name) {
                    let text = try Account.paragraph(column.value)
                    switch Sheet.key(for: column.name) {
                    case "address": account.address = text.nonBlank
                    case "email": account.email = text.nonBlank
                    case "language": account.language = try text.nonBlank.map(Self.language)
                    case "severalflats":
                        account.hasSeveralFlats = try text.nonBlank.map(MeterChange.answer) == true ? true : nil
                    default: account.extras.update(with: [Meter.Column(name: column.name, value: text)])
                    }
                }
            }
        }
        try problems.refuseIfAny()
        return account
    }

    private static func language(_ text: String) throws -> Language {
        if ["en", "english", "anglicky", "angličtina"].contains(text.lowercased()) { return .english }
        if ["cs", "cz", "czech", "česky", "čeština"].contains(text.lowercased()) { return .czech }
        throw Refusal(cause: "unknown-choice", ["text": text, "choices": Language.choices])
    }
}
