import Platform
import ReadoutCore
import Testing

@Suite struct DoctorTests {
    /// All that is not in order, as the check, its state and its remedy.
    private func complaints(_ site: Site, _ options: String = "") throws -> [String] {
        try JSON.lines(site.attempt("doctor --json " + options).output).filter {
            $0.text("state") != "ok" && $0.text("check") != "disk"
        }
        .map { finding in ["check", "state", "remedy"].compactMap { finding.text($0) }.joined(separator: " ") }
    }

    @Test func aSoundHomeHasNoComplaint() throws {
        let site = try Site(settings: "timezone = 'Europe/Prague'")
        #expect(try complaints(site).map { $0.prefix(15) } == ["service warning"])
        let daemon = try site.daemon()
        #expect(try withExtendedLifetime(daemon) { try complaints(site) } == [])
    }

    @Test func eachFaultComesWithItsRemedy() throws {
        let site = try Site(settings: "folders.failed = 'file'\nmqtt.host = '127.0.0.1'\nmqtt.port = 1")
        site.environment["TZ"] = "UTC"
        try (site.home / "file").write("")
        let found = try complaints(site)
        for start in [
            "folders problem move that file", "time zone warning set timezone", "broker problem check that it runs",
        ] {
            #expect(found.contains { $0.hasPrefix(start) }, "\(start) in \(found)")
        }
        try site.configure("intake.wrokers = 1")
        #expect(try complaints(site) == ["settings problem mend the file, and reload the service"])
        #expect(try site.attempt("doctor").status == 1)
    }

    @Test func itMakesNoHome() throws {
        let site = try Site()
        #expect(try complaints(site, "--home elsewhere").count == 1 && !(site.folder / "elsewhere").exists)
    }

    @Test func theMetricsFollowTheWork() throws {
        let server = try ServedSite(templates: ["water"])
        _ = try server.ask("POST /api/photos", body: Sample.blurredWater.bytes)
        let lines = try server.ask("GET /api/metrics").text.lines.filter { !$0.hasPrefix("#") }
        let values = Dictionary(
            uniqueKeysWithValues: lines.map { $0.split(separator: " ") }.map { ($0[0], Double($0[1])) })
        #expect(values["readout_flagged_records"] == 1 && values["readout_backlog_files"] == 0)
        #expect(values["readout_read_seconds_count"] == 1 && values[#"readout_read_seconds_bucket{le="+Inf"}"#] == 1)
        let lastPhoto = try #require(values["readout_last_photo_timestamp_seconds"].flatMap { $0 })
        #expect(abs(lastPhoto - Double(ThisProcess.now.secondsSince1970)) < 3600)
    }
}
