import Glibc
import Platform
import Seeded
import Testing

@Suite struct SoakTests {
    @Test func killingTheDaemonLosesAndDoublesNothing() throws {
        let kills = ThisProcess.variable("SOAK_KILLS").flatMap { Int($0.text) } ?? 15
        var dice = Dice(seed: ThisProcess.variable("SOAK_SEED").flatMap { Int($0.text) } ?? 1)
        let site = try Site(templates: ["water"], settings: "intake.settle_seconds = 0.1\nexport.interval_seconds = 1")
        try site.allowFaults()
        try site.begin(.trace, below: site.home)
        var (photos, broken) = (Set<String>(), Set<String>())
        for round in 0..<kills {
            for number in round * 4..<round * 4 + 4 {
                let bytes =
                    try number % 12 == 0 ? Sample.water1.copy(number) : Sample.scrap(dice.roll(0...9) == 0 ? 1 : number)
                let isBroken = dice.roll(0...19) == 0
                try site.drop(isBroken ? bytes.dropLast(2) : bytes, as: "\(round % 3)/\(number).jpg")
                if isBroken { broken.insert(bytes.dropLast(2).sha256) } else { photos.insert(bytes.sha256) }
            }
            let daemon = try site.start(["watch"])
            // Most kills are aimed at the syncs and renames, where a moment's difference matters.
            if dice.roll(0...3) == 0 {
                usleep(UInt32(dice.roll(0...600_000)))
            } else {
                for _ in 0..<dice.roll(1...6) { try daemon.expect("trace ") }
                usleep(UInt32(dice.roll(0...dice.pick([0, 2000, 200_000]))))
            }
            #expect(try daemon.stop(with: SIGKILL).status == 128 + SIGKILL)
        }
        try site.run("watch --once")
        #expect(try site.records().compactMap { $0.text("sha256") }.sorted() == photos.sorted())
        #expect(try site.archivedHashes() == photos && site.files(in: "inbox") == [])
        let failed = try site.files(in: "failed").filter { !$0.hasSuffix(".txt") }
        #expect(try Set(failed.map { try (site.home / "failed" / FilePath($0)).data.sha256 }) == broken)
        #expect(try tool("sqlite3", site.home / "readout.db", "PRAGMA integrity_check") == "ok\n")
        try site.run("check")
    }
}
