import Platform
import ReadoutCore
import Testing

@Suite struct HookTests {
    @Test func hooksGetJSONOncePerEvent() throws {
        let site = try Site(templates: ["power"])
        try site.configure(site.hook("flag") + site.hook("export"))
        try site.ingest([("$(touch injected).jpg", Sample.scrap(1))])
        try site.run("watch --once")
        #expect(
            try site.heard("flag").map { [$0.text("event"), $0.text("record", "file")] } == [
                ["flag", "$(touch injected).jpg"]
            ])
        try site.run("export")
        #expect(try site.heard("export").map { $0.list("files").texts("template") } == [["power"], ["power"]])
    }

    @Test func noShellSeesTheArguments() throws {
        let site = try Site(templates: ["power"], settings: "hooks.export = ['touch', '$HOME; a b']")
        try site.run("export")
        #expect((site.folder / "$HOME; a b").exists)
    }

    @Test func aHookThatHangsHoldsUpNoPhoto() throws {
        let site = try Site()
        let gate = site.folder / "gate"
        try site.configure(
            "hooks.flag = ['sh', '-c', 'echo begun; until [ -e \(gate) ]; do sleep 0.05; done']\n"
                + "hooks.timeout_seconds = 3600")
        let daemon = try site.daemon()
        try site.drop(Sample.scrap(1), as: "a.jpg")
        try daemon.expect("begun")
        try site.drop(Sample.scrap(2), as: "b.jpg")
        try daemon.expect("b.jpg: record 2")
        try gate.write("")
        try daemon.expect("begun")
        try daemon.stop().success()
    }

    @Test func aHookThatHangsIsStopped() throws {
        let site = try Site(settings: "hooks.flag = ['sh', '-c', 'echo begun; sleep 1000']\nhooks.timeout_seconds = 1")
        let daemon = try site.daemon()
        try site.drop(Sample.scrap(1), as: "a.jpg")
        try daemon.expect("sh was stopped after 1 s")
        try daemon.stop().success()
    }
}
