import Operations
import ReadoutCore

extension Command {
    static let templateExport = Command(
        name: "template export", operands: "NAME DIR", summary: "Write a template's file and photos into a folder",
        options: [.version], examples: ["template export gas ./gas", "template export gas ./old-gas --version 1"]
    ) { invocation in
        let home = try invocation.home()
        let template = try home.catalog().template(named: invocation.operands[0], includingRemoved: true)
        let number = try invocation.integer(.version, in: 1...template.versions.count) ?? template.current.number
        try Output.line(home.templates.bundle(of: template.versions[number - 1]).write(to: invocation.paths[1]).text)
    }
}

extension Option {
    fileprivate static let version = Option("version", "N", "An earlier version")
}
