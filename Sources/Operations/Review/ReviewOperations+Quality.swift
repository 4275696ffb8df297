import ReadoutCore
import Storage

/// How well this home's photos are read.
public struct ReadingQuality: Sendable, JSONConvertible {
    /// The photos of one meter, or of a template that has none.
    public struct Row: Sendable, JSONConvertible {
        /// Fewer photos say little about a meter.
        private static let fewestPhotos = 3
        private static let poorHandsOffShare = 0.5

        public let series: Series
        public let tally: PhotoTally

        /// Most of its photos need a person, which a template for its make may end.
        public var isWorthTeaching: Bool {
            series.template == nil && tally.photos >= Self.fewestPhotos
                && tally.handsOffShare < Self.poorHandsOffShare
        }

        public var json: JSON {
            let names: JSON = ["key": series.key, "meter": series.meter?.code, "template": series.template?.name]
            return names.merging(tally.json).merging(["worth_teaching": isWorthTeaching])
        }
    }

    /// With the photos that belong to no meter.
    public let total: PhotoTally
    /// Those that have cost the most reviews come first.
    public let rows: [Row]

    public var json: JSON { total.json.merging(["meters": rows]) }
}

extension ReviewOperations {
    /// Over all photos, but for the needless frames of fixed cameras.
    public func quality() throws -> ReadingQuality {
        let (tallies, catalog) = try database.read { (try $0.photoTallies(), try $0.catalog()) }
        var byMeter: [MeterID?: PhotoTally] = [:]
        var byTemplate: [DeviceTypeID?: PhotoTally] = [:]
        for (meterID, typeID, tally) in tallies {
            byMeter[meterID] = byMeter[meterID, default: PhotoTally()] + tally
            if meterID == nil { byTemplate[typeID] = byTemplate[typeID, default: PhotoTally()] + tally }
        }
        let rows = catalog.allSeries.filter(\.isInService).compactMap { series -> ReadingQuality.Row? in
            let tally = series.meter.map { byMeter[$0.id] } ?? byTemplate[series.deviceType.id]
            return tally.map { ReadingQuality.Row(series: series, tally: $0) }
        }
        func cost(_ row: ReadingQuality.Row) -> Int { row.tally.photos - row.tally.handsOff + row.tally.wrong }
        return ReadingQuality(
            total: byMeter.values.reduce(PhotoTally(), +), rows: rows.sorted { cost($0) > cost($1) })
    }

    /// Photos that were accepted and that nobody has looked at, for a spot check.
    public func sample(_ count: Int, of filter: RecordQuery) throws -> [RecordID] {
        var query = filter
        query.statuses = [.accepted]
        query.hasPhoto = true
        return try database.read { try $0.sample(count, of: query) }
    }
}
