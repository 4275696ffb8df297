/// Which records are wanted. They come in the order of their time.
public struct RecordQuery: Sendable {
    /// Where the next page starts.
    public struct Cursor: Sendable {
        public let takenAt: Instant
        public let id: RecordID

        public init(takenAt: Instant, id: RecordID) { (self.takenAt, self.id) = (takenAt, id) }
    }

    public var statuses: [Record.Status] = []
    public var typeID: DeviceTypeID?
    public var meterID: MeterID?
    public var period: Range<Instant>?
    public var meterFlag: Flag?
    /// Only records whose template or meter is in doubt. It goes with the status `flagged`.
    public var isUnassigned = false
    /// Only records whose photo is still in the archive.
    public var hasPhoto = false
    public var origin: RecordFacts.Origin?
    public var omitsEstimates = false
    public var isNewestFirst = false

    public init(
        statuses: [Record.Status] = [], typeID: DeviceTypeID? = nil, meterID: MeterID? = nil,
        period: Range<Instant>? = nil
    ) {
        self.statuses = statuses
        self.typeID = typeID
        self.meterID = meterID
        self.period = period
    }

    public init(series: Series, statuses: [Record.Status] = []) {
        self.init(
            statuses: statuses, typeID: series.meter == nil ? series.deviceType.id : nil, meterID: series.meter?.id)
    }
}
