extension Command {
    static let templateRemove = Command(
        name: "template remove", operands: "NAME", summary: "Stop reading photos with a template",
        details: "Its records stay and are still exported. Importing it again brings it back.",
        examples: ["template remove gas"]
    ) { invocation in
        try invocation.home().templates.remove(named: invocation.operands[0])
        try Output.line("Removed the template \(invocation.operands[0]); its records stay.")
    }
}
