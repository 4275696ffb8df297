import FoundationEssentials
import Operations
import ReadoutCore

extension Route {
    /// In Prometheus's text format.
    static let metrics = [
        Route("GET", "/api/metrics") { request in
            let (status, times) = (try request.home.upkeep.status(), ReadTimes.soFar)
            let gauges: [(name: String, help: String, value: Int?)] = [
                ("backlog_files", "Files that wait in the inbox.", status.backlog),
                ("records", "All records.", status.records),
                ("flagged_records", "Records that wait for review.", status.flagged),
                ("failed_files", "Files in the failed folder.", status.failed),
                ("troubles", "Things that hold the service up.", status.troubles.count),
                (
                    "last_photo_timestamp_seconds", "When the newest photo came in.",
                    status.lastPhoto?.instant.secondsSince1970
                ),
                (
                    "last_export_timestamp_seconds", "When an export was last written.",
                    status.lastExport?.instant.secondsSince1970
                ),
            ]
            var lines = gauges.flatMap { name, help, value in
                value.map { heading(name, type: "gauge", help: help) + ["readout_\(name) \($0)"] } ?? []
            }
            lines += heading(
                "read_seconds", type: "histogram", help: "Time to read a photo, since the service started.")
            lines += zip(ReadTimes.bounds, times.countsWithin).map { "readout_read_seconds_bucket{le=\"\($0)\"} \($1)" }
            lines += [
                "readout_read_seconds_bucket{le=\"+Inf\"} \(times.count)", "readout_read_seconds_sum \(times.seconds)",
                "readout_read_seconds_count \(times.count)",
            ]
            return Response(
                Data(lines.map { $0 + "\n" }.joined().utf8), type: "text/plain; version=0.0.4; charset=utf-8")
        }
    ]

    private static func heading(_ name: String, type: String, help: String) -> [String] {
        ["# HELP readout_\(name) \(help)", "# TYPE readout_\(name) \(type)"]
    }
}
