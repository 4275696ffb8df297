import FoundationEssentials
import Platform
import ReadoutCore
import Seeded
import Testing

/// Spoils the file operations of a job in turn, with `Fixtures/disk.c`. The home must then be sound, and wholly as
/// before or after, and the job must succeed when it is tried again. A seeded few are tried, and with SOAK_DISK all.
@Suite struct DiskFailureTests {
    enum Job: CaseIterable {
        case intake, importing, closing, migration, backup, restore
    }

    private static let library = Result { try Site.preloadable("disk") }
    private static let faults = ["once", "lasting", "cut"]
    private static let triesOfEachFault = 2

    private let site: Site
    /// Holds the home and its backup.
    private var disk: FilePath { site.folder / "disk" }
    private var pristine: FilePath { site.folder / "pristine" }
    private var mailbox: FilePath { site.folder / "received.jsonl" }

    init() throws {
        site = try Site(settings: "intake.settle_seconds = 0.1")
        try disk.createFolder()
        try site.home.rename(to: disk / "home")
        site.environment["READOUT_HOME"] = (disk / "home").text
    }

    @Test(arguments: Job.allCases)
    func theHomeIsWhollyBeforeOrAfter(job: Job) throws {
        let command = try prepare(job)
        try tool("cp", "-a", disk, pristine)
        let before = try state()
        try run(command, fault: "cut", at: .max).success()
        let after = try state()
        #expect(job == .migration || before != after, "a job that has succeeded outlasts a power cut")
        for (fault, step) in try trials() {
            let outcome = try run(command, fault: fault, at: step)
            let now = try state()
            let place: Comment = "\(fault) at \(step): \(outcome.errors)"
            #expect(now == before || now == after, place)
            #expect(now == after || outcome.status != 0 || job == .intake, place)
            if now != after { #expect(try site.attempt(command).status == 0 && state() == after, place) }
        }
    }

    /// A photo that cannot be read is named and left out, so that it stops no backup. One failure is too few for that.
    @Test func aPassingFailureLeavesNoPhotoOutOfABackup() throws {
        let command = try prepare(.backup)
        try tool("cp", "-a", disk, pristine)
        try run(command, fault: "once", at: .max).success()
        for step in try 1...stepCount() {
            try run(command, fault: "once", at: step)
            guard (disk / "copy/readout.db").exists else { continue }
            #expect(try site.attempt("check --home \(disk / "copy")").status == 0, "at \(step)")
        }
    }

    /// A mail cannot be taken back, so sending has a third state: `unsure`, for a mail that may have gone.
    @Test func noStatementCountsAsSentUnlessItWasAndNoneIsSentTwice() throws {
        let server = try prepareSending()
        defer { withExtendedLifetime(server) {} }
        let plan = "send statements --from 2025-01-01 --to 2026-01-01"
        try tool("cp", "-a", disk, pristine)
        try run(plan + " --yes", fault: "cut", at: .max).success()
        #expect(try site.json(plan).texts("state") == ["sent-before", "sent-before"])
        for (fault, step) in try trials() {
            try mailbox.write("")
            // The server would stall once its unread log has filled the pipe.
            _ = server.log
            let outcome = try run(plan + " --yes", fault: fault, at: step)
            let place: Comment = "\(fault) at \(step): \(outcome.errors)"
            try site.run("check")
            let mails = try site.json(plan)
            for mail in mails {
                let possibleCounts: [String?: [Int]] = ["ready": [0], "unsure": [0, 1], "sent-before": [1]]
                #expect(try possibleCounts[mail.text("state")]?.contains(timesReceived(mail)) == true, place)
                #expect(mail.text("state") == "sent-before" || outcome.status != 0, place)
            }
            let expected = try mails.map { $0.text("state") == "ready" ? 1 : try timesReceived($0) }
            _ = try site.attempt(plan + " --yes")
            #expect(try mails.map(timesReceived) == expected, place)
        }
    }

    /// The file operations of the job that has just run to its end.
    private func stepCount() throws -> Int { try #require(Int((disk + ".steps").contents)) }

    /// The faults to try on the job that has just run to its end.
    private func trials() throws -> [(fault: String, step: Int)] {
        let steps = try stepCount()
        let count = ThisProcess.variable("SOAK_DISK") == nil ? Self.triesOfEachFault : steps
        var dice = Dice(seed: ThisProcess.variable("SOAK_SEED").flatMap { Int($0.text) } ?? 1)
        var trials: [(fault: String, step: Int)] = []
        for fault in Self.faults {
            for step in Array(1...steps).shuffled(using: &dice).prefix(count) { trials.append((fault, step)) }
        }
        return trials
    }

    /// Closes a year with two statements, and returns their mail server.
    private func prepareSending() throws -> Process {
        let script = Site.project / "Tests/CommandTests/Fixtures/mail_server.py"
        let server = try Process(["/usr/bin/python3", script, "none", site.folder])
        let port = try server.expect("listening on").filter(\.isNumber)
        try (disk / "home/readout.toml").write(mailSettings(port: port))
        try site.load("flat", "flat,account", "1,Ann", "2,Ben")
        try site.load("cost", "item,first_day,last_day,amount,key", "Lift,2025-01-01,2025-12-31,300,equal")
        try site.load("account", "account,email", "Ann,ann@example.org", "Ben,ben@example.org")
        try site.run("period close --from 2025-01-01 --to 2026-01-01")
        return server
    }

    private func timesReceived(_ mail: JSON) throws -> Int {
        try JSON.lines(mailbox.contents).filter { $0.list("to").first?.text() == mail.text("email") }.count
    }

    /// Returns the command that does the job.
    private func prepare(_ job: Job) throws -> String {
        if job == .migration {
            try (Site.project / "Tests/CommandTests/Fixtures/schema-2/readout.db.gz").copy(
                to: disk / "home/readout.db.gz")
            try tool("gunzip", disk / "home/readout.db.gz")
            for photo in [try Sample.power1.bytes, try Sample.power2.bytes] {
                let path = disk / "home/archive/\(photo.sha256.prefix(2))/\(photo.sha256).jpg"
                try path.parent.createFolder()
                try path.write(photo)
            }
            return "records"
        }
        try site.run("meter add a --medium water --account Novak")
        try site.run("reading import --meter a", site.file("old.csv", "date,value\n2025-01-01,100\n2025-04-01,130\n"))
        try (disk / "home/inbox/2025-05-01.jpg").write(Sample.scrap(1))
        if job == .intake { return "watch --once" }
        try site.run("watch --once")
        switch job {
        case .importing:
            return
                "reading import --meter a \(try site.file("new.csv", "date,value\n2025-07-01,160\n2025-10-01,190\n"))"
        case .closing: return "period close --from 2025-01-01 --to 2025-04-01 --force"
        case .restore:
            try site.run("backup", disk / "copy")
            try site.run("reading add a 160 --time 2025-07-01")
            return "restore \(disk / "copy") --force"
        default: return "backup \(disk / "copy")"
        }
    }

    /// On a fresh copy of the disk.
    @discardableResult
    private func run(_ command: String, fault: String, at step: Int) throws -> Outcome {
        try tool("rm", "-rf", disk)
        try tool("cp", "-a", pristine, disk)
        let usual = site.environment
        defer { site.environment = usual }
        let spoiling = ["DISK": disk.text, "DISK_FAULT": fault, "DISK_STEP": "\(step)"]
        site.environment.merge(spoiling) { $1 }
        site.environment["LD_PRELOAD"] = try Self.library.get().text
        let outcome = try site.attempt(command)
        if fault == "cut" {
            try tool("rm", "-rf", disk)
            try (disk + ".cut").rename(to: disk)
        }
        return outcome
    }

    /// What users can see of the home and its backup. It throws if the home is not sound, or the photo is lost.
    private func state() throws -> [String] {
        let checked = try site.run("check")
        guard !checked.contains(" 0 photos") || (disk / "home/inbox/2025-05-01.jpg").exists else {
            throw Mishap("the photo is neither stored nor in the inbox")
        }
        let records = try site.records("--all").map { "\($0.reading ?? "-") \($0.status ?? "")" }
        let backup = (disk / "copy/readout.db").exists ? try site.run("check --home", disk / "copy") : "no backup"
        return try [checked, backup, "\(site.json("period list").count) closed"] + records
    }
}
