import ReadoutCore
import Storage

extension ReviewOperations {
    /// Few enough that the intake hardly waits while they are rejected.
    private static let framesPerTransaction = 100

    /// Rejects the flagged frames of fixed cameras that other frames make needless, and returns how many.
    public func passOverFrames(now: Instant, shouldStop: () -> Bool) throws -> Int {
        let author = Author(name: Author.machineName, instant: now, note: "the camera's other frames take its place")
        var count = 0
        // A flagged photo of a counter that is zeroed may be the only one of its peak.
        let all = try catalog().allSeries.filter { series in
            series.counters.allSatisfy { $0.field.resets == .never }
        }
        for series in all where series.isInService {
            var query = RecordQuery(series: series, statuses: [.flagged])
            query.origin = .photo
            var cursor: RecordQuery.Cursor?
            while !shouldStop() {
                let page = try database.read { try $0.digests(query, after: cursor, limit: Self.framesPerTransaction) }
                guard let last = page.last else { break }
                cursor = RecordQuery.Cursor(takenAt: last.takenAt.instant, id: last.id)
                let needless = try database.read { transaction in
                    try page.filter { try transaction.isNeedless($0, of: series, now: now) }
                }
                if !needless.isEmpty { count += try change { try $0.reject(frames: needless, by: author) } }
            }
        }
        return count
    }
}

extension Ledger {
    fileprivate func reject(frames: [RecordDigest], by author: Author) throws -> Int {
        // Somebody may have decided meanwhile, or have taken an earlier rejection back.
        let untouched = try frames.map { try transaction.record(id: $0.id) }.filter {
            $0.status == .flagged && $0.facts.log.isEmpty
        }
        for record in untouched { try append([Decision(.reject, statusOf: record, by: author)], to: record.id) }
        return untouched.count
    }
}

extension Transaction {
    fileprivate func isNeedless(_ frame: RecordDigest, of series: Series, now: Instant) throws -> Bool {
        let time = frame.takenAt.instant
        guard let (before, after) = try trustedTimes(around: time, of: series),
            FixedCamera.needsNoReview(flags: frame.flags, age: now - time, gap: after.map { $0 - before })
        else { return false }
        var photos = RecordQuery(series: series)
        photos.origin = .photo
        photos.period = (time + 1)..<Instant.distantFuture
        // The newest stays, to show what is wrong.
        guard try !find(photos, limit: 1).isEmpty else { return false }
        photos.period = (time - FixedCamera.neighbourhood)..<(time + FixedCamera.neighbourhood)
        return FixedCamera.hasTaken(try find(photos).map(\.takenAt))
    }

    /// From when until when some counter went without a trusted reading. Nil while one has never had any.
    private func trustedTimes(around time: Instant, of series: Series) throws -> (before: Instant, after: Instant?)? {
        var query = RecordQuery(series: series, statuses: [.accepted, .reviewed])
        query.omitsEstimates = true
        query.period = (time + 1)..<Instant.distantFuture
        var afters: [Instant?] = [try find(query, limit: 1).first?.takenAt]
        query.period = Instant.distantPast..<time
        query.isNewestFirst = true
        var befores: [Instant?] = [try find(query, limit: 1).first?.takenAt]
        // A trusted photo of a display that cycles need not show the same register.
        for counter in series.counters where !counter.field.when.isEmpty {
            guard let stretch = series.stretches(of: counter, in: try catalog()).last else { continue }
            let key = CounterKey(owner: stretch.owner, fieldID: stretch.field.id)
            befores.append(try billableInstant(of: key, before: time))
            afters.append(try billableInstant(of: key, after: time))
        }
        let after = afters.contains(nil) ? nil : afters.compactMap { $0 }.max()
        guard !befores.contains(nil), let before = befores.compactMap({ $0 }).min() else {
            // A camera may have been put up at night.
            return after.map { (time, $0) }
        }
        return (before, after)
    }
}
