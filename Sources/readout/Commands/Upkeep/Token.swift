import Operations
import Platform
import ReadoutCore

extension Command {
    static let tokenAdd = Command(
        name: "token add", operands: "NAME", summary: "Make a token that signs a person or camera in to the page",
        details: """
            A token is a long password. Copy it now, because readout cannot show it again. Decisions made with it are \
            recorded under its name. To turn the page on, set listen under [web] in readout.toml; `readout watch` \
            then serves it.
            """,
        options: [.uploadOnly], examples: ["token add caretaker", "token add cellar-camera --upload-only"]
    ) { invocation in
        let home = try invocation.home()
        let access: AccessToken.Access = invocation.has(.uploadOnly) ? .upload : .full
        try Output.line(home.tokens.add(named: invocation.operands[0], access: access, by: invocation.author))
        if home.settings.web == nil {
            Log.info("The page is off; listen = \"127.0.0.1:8080\" under [web] in readout.toml turns it on.")
        }
    }

    static let tokenList = Command(
        name: "token list", summary: "List the tokens by name", options: [.json], examples: ["token list"]
    ) { invocation in
        let home = try invocation.home()
        let tokens = try home.tokens.all().map { (token: $0, made: home.zone.timestamp($0.createdAt)) }
        guard !invocation.has(.json) else {
            return try Output.json(
                tokens.map { token, made -> JSON in
                    [
                        "name": token.name, "access": token.access.rawValue, "created_at": made,
                        "created_by": token.createdBy,
                    ]
                })
        }
        if tokens.isEmpty { Log.info("There is no token yet; `readout token add NAME` makes one.") }
        try Table.print(
            ["NAME", "ACCESS", "MADE", "BY"],
            rows: tokens.map { [$0.name, $0.access.rawValue, $1.local, $0.createdBy].map { Table.Cell($0) } })
    }

    static let tokenRevoke = Command(
        name: "token revoke", operands: "NAME", summary: "End a token, and sign out whoever uses it",
        examples: ["token revoke caretaker"]
    ) { invocation in
        try invocation.home().tokens.revoke(named: invocation.operands[0])
        try Output.line("Revoked the token \(invocation.operands[0])")
    }
}

extension Option {
    fileprivate static let uploadOnly = Option(
        "upload-only", nil, "Let it send photos and see what is due, and no more")
}
