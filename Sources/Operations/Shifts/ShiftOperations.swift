import Documents
import Platform
import ReadoutCore
import Storage

/// The report of each machine's shifts.
public struct ShiftOperations: Area {
    let store: Store

    /// Of the meters that have shifts in their schedule, or of the one that the request names. It has the shifts that
    /// start on the request's days, as far as they are over or have been read.
    public func report(_ request: UsageRequest, now: Instant) throws -> ShiftReport {
        guard request.period.dayCount <= ShiftReport.mostDays else {
            throw Refusal(cause: "too-many-days-of-shifts", ["most": ShiftReport.mostDays])
        }
        var request = request
        request.unit = .shift
        let catalog = try catalog()
        let selected = catalog.allSeries.filter(request.covers).filter { series in
            let wasRetired = series.meter?.retiredOn ?? request.period.lowerBound < request.period.lowerBound
            return request.meterID != nil || (series.meter?.schedule?.shiftStarts != nil && !wasRetired)
        }
        let machines = try selected.compactMap { series -> ShiftReport.Machine? in
            let shifts = try endedShifts(request.spans(of: series, in: catalog), of: series, now: now)
            guard !shifts.isEmpty else { return nil }
            let usage = try database.read {
                try UsageReport(
                    transaction: $0, series: series, settings: settings, interpolating: request.interpolates
                )
                .rows(for: shifts, perAccount: false)
            }
            let values = try BillingOperations(store: store).values(of: series, in: shifts, endsWithReading: true)
            return ShiftReport.Machine(series, shifts: shifts, usage: usage, values: values)
        }
        return ShiftReport(period: request.period, machines: machines)
    }

    /// In the language of the statements.
    public func writePDF(of report: ShiftReport, to path: FilePath) throws {
        let bytes = try ShiftLayout(report, language: language()).document.pdf().bytes
        try PendingFile.write(path) { try $0.write(bytes) }
    }

    public func writeWorkbook(of report: ShiftReport, to path: FilePath) throws {
        try ShiftWorkbook.write(report, to: path)
    }

    /// `ending` is pdf or xlsx.
    public func download(_ report: ShiftReport, ending: String) throws -> DownloadFile {
        try DownloadFile.make { folder in
            let path = folder / Self.fileName(of: report, ending: ending)
            try ending == "pdf" ? writePDF(of: report, to: path) : writeWorkbook(of: report, to: path)
            return path
        }
    }

    static func fileName(of report: ShiftReport, ending: String) -> FilePath {
        FilePath(DocumentName.make("shifts", period: report.period, ending: ending))
    }

    func language() throws -> Language { try database.read { try $0.letterhead(settings).language } ?? .english }

    /// A shift is often read a few minutes before it ends.
    private func endedShifts(_ shifts: [TimeSpan], of series: Series, now: Instant) throws -> [TimeSpan] {
        try shifts.filter { shift in
            guard shift.end.instant > now else { return true }
            guard shift.end.instant - shift.reach < now else { return false }
            var query = RecordQuery(series: series)
            query.period = (shift.end.instant - shift.reach)..<shift.end.instant
            return try database.read { try !$0.find(query, limit: 1).isEmpty }
        }
    }
}
