/// Weighs the meters that a photo may show, by all that is on it: the serial, the reading with its kind, format and
/// unit, and the likeness to each meter's earlier photos. Each clue is a likelihood ratio, and they are multiplied.
/// A device that is not listed always keeps a share, so that the best of a poor lot does not win.
public struct MeterWeighing {
    /// Gives a meter's trusted records from before the photo.
    public typealias PastSource = (Meter) throws -> MeterPast

    /// One device that the photo may show.
    public struct Entry: Sendable {
        public let meter: Meter
        public let device: Device
        /// False for a device that was replaced, not yet fitted, or retired at the time.
        public let isInPlace: Bool
        /// Nil while it has not been looked at.
        public fileprivate(set) var past: MeterPast?
        fileprivate var bySerial: Double
        fileprivate var byReading = 1.0
        fileprivate var byLikeness = 1.0

        public var hasSerialShown: Bool { bySerial >= SerialEvidence.resemblance }
        fileprivate var weight: Double { bySerial * byReading * byLikeness }

        /// Those that speak for it.
        var clues: [Identity.Clue] {
            let ratios: [(clue: Identity.Clue, ratio: Double)] = [
                (.serial, bySerial), (.reading, byReading), (.likeness, byLikeness),
            ]
            return ratios.filter { $0.ratio > 1 }.map(\.clue)
        }
    }

    /// The share of all weight that settles the meter.
    private static let settlingShare = 0.98
    /// From this share by the serial alone, no further number on the photo is worth reading.
    private static let shareBeyondDoubt = 0.999
    /// Against one listed meter: the weight of a device that is not listed, and of one from the batch of a listed one.
    private static let strangerWeight = 0.25
    private static let batchMateWeight = 0.025
    /// Up to this many meters are all looked at. Among more, a reading alone seldom tells one from the others.
    private static let smallHome = 25
    /// No reading lifts a meter that has less than this share of the best one's weight by its serial.
    private static let contendingShare = 0.000_01
    /// Photos of different makes share a handful of spots by chance, and two meters of one make up to some 90. Only one
    /// device, photographed from about the same place, shares more.
    private static let spotsOfSameMake = 7..<100
    private static let ratioOfOtherMake = 0.2
    private static let ratioOfSamePlace = 10.0

    /// The heaviest first.
    public private(set) var entries: [Entry] = []
    /// Of the devices that are not listed, and of the meters that are not among the entries.
    private var otherWeight = 0.0
    let serials: SerialEvidence
    private let list: SerialList
    private let register: Register
    private let instant: Instant
    private let day: CivilDate

    /// By the serial alone. With a `typeID`, only that template's devices are weighed.
    init(serials: SerialEvidence, typeID: DeviceTypeID?, at instant: Instant, in catalog: Catalog) {
        self.serials = serials
        self.instant = instant
        register = catalog.register
        day = catalog.zone.timestamp(instant).date
        list = typeID.map(catalog.register.serials) ?? catalog.register.allSerials
        entries = serials.shortlist(in: list).flatMap(entries(withKey:))
        tally()
    }

    /// By all clues. With `ofAllMeters`, every meter in service is looked at, for a person to choose from.
    public init(
        for facts: RecordFacts, version: TemplateVersion?, in catalog: Catalog, ofAllMeters: Bool = false,
        pastOf: PastSource
    ) throws {
        self.init(
            serials: SerialEvidence(facts, version: version), typeID: version?.typeID, at: facts.deviceInstant,
            in: catalog)
        guard ofAllMeters else {
            try addPasts(for: facts, version: version, named: nil, pastOf: pastOf)
            return
        }
        include(list.meterIDs, typeID: version?.typeID)
        try weigh(Array(entries.indices), by: facts, version: version, pastOf: pastOf)
    }

    /// Whether these numbers leave no doubt which listed device a photo shows.
    public static func isSettled(by found: [FoundSerial], at instant: Instant, in catalog: Catalog) -> Bool {
        let weighing = MeterWeighing(serials: SerialEvidence(found), typeID: nil, at: instant, in: catalog)
        return weighing.entries.first.map { weighing.share(of: $0) >= shareBeyondDoubt } ?? false
    }

    /// The device that the photo shows, if the clues settle that.
    public var winner: Entry? { entries.first.flatMap { share(of: $0) >= Self.settlingShare ? $0 : nil } }

    /// The chance that the photo shows it.
    public func share(of entry: Entry) -> Double { entry.weight / entries.reduce(otherWeight) { $0 + $1.weight } }

    /// Adds what the meters' pasts say, wherever that could change the outcome. `named` are the meters that the photo
    /// was handed in for, if any.
    mutating func addPasts(for facts: RecordFacts, version: TemplateVersion?, named: Set<MeterID>?, pastOf: PastSource)
        throws
    {
        let isSmall = list.meterIDs.count <= Self.smallHome
        include(named?.sorted() ?? (isSmall ? list.meterIDs : []), typeID: version?.typeID)
        let least = Self.contendingShare * (entries.first?.weight ?? 0)
        let contending = entries.indices.filter { entries[$0].weight >= least }.prefix(Self.smallHome)
        guard contending.count > 1 || winner == nil else { return }
        try weigh(Array(contending), by: facts, version: version, pastOf: pastOf)
    }

    private func isInPlace(_ device: Device, of meter: Meter) -> Bool {
        meter.device(at: instant).id == device.id && day <= meter.retiredOn ?? day
    }

    /// A device that has moved to another meter counts only where it is.
    private func entries(withKey key: String) -> [Entry] {
        let ratio = serials.likelihoodRatio(ofKey: key)
        let all = (list[key] ?? []).compactMap { holder -> Entry? in
            guard let meter = register.meter(id: holder.meterID),
                let device = meter.devices.first(where: { $0.id == holder.deviceID })
            else { return nil }
            return Entry(meter: meter, device: device, isInPlace: isInPlace(device, of: meter), bySerial: ratio)
        }
        return all.contains(where: \.isInPlace) ? all.filter(\.isInPlace) : all
    }

    /// Adds those of these meters that are in service, and that the serial has not brought in already.
    private mutating func include(_ meterIDs: [MeterID], typeID: DeviceTypeID?) {
        let present = Set(entries.map(\.device.id))
        for meter in meterIDs.compactMap({ register.meter(id: $0) }) {
            let device = meter.device(at: instant)
            guard isInPlace(device, of: meter), device.typeID == typeID ?? device.typeID,
                !present.contains(device.id)
            else { continue }
            let ratio = device.serial == nil ? 1 : serials.ratioOfUnseen
            entries.append(Entry(meter: meter, device: device, isInPlace: true, bySerial: ratio))
        }
        tally()
    }

    private mutating func weigh(_ indices: [Int], by facts: RecordFacts, version: TemplateVersion?, pastOf: PastSource)
        throws
    {
        for index in indices where entries[index].isInPlace {
            let past = try pastOf(entries[index].meter)
            entries[index].past = past
            entries[index].byReading = Self.ratio(ofReadingIn: facts, version: version, on: entries[index], past: past)
            entries[index].byLikeness = past.sharedSpots.map(Self.ratio(ofSharedSpots:)) ?? 1
        }
        tally()
    }

    private static func ratio(
        ofReadingIn facts: RecordFacts, version: TemplateVersion?, on entry: Entry, past: MeterPast
    )
        -> Double
    {
        let result = facts.reading?.result
        let instant = facts.deviceInstant
        if let version {
            for counter in version.fields where counter.field.cumulative {
                guard let reading = result?.fields.first(where: { $0.name == counter.name }) else { continue }
                return past.likelihoodRatio(of: reading.candidates, fieldID: counter.id, at: instant, knowsPoint: true)
            }
            return 1
        }
        guard let counter = result?.found?.counter else { return 1 }
        let format = entry.device.format
        let reading = counter.reading(as: format)
        let hasOtherUnit = counter.unit.map { !entry.device.mayCount(in: $0, medium: entry.meter.medium) } ?? false
        guard !hasOtherUnit, !reading.flags.contains(.otherFormat) else { return MeterPast.ratioOfMisfit }
        return past.likelihoodRatio(
            of: reading.candidates, fieldID: nil, at: instant, knowsPoint: format.decimals != nil)
    }

    private static func ratio(ofSharedSpots count: Int) -> Double {
        if count < spotsOfSameMake.lowerBound { return ratioOfOtherMake }
        return spotsOfSameMake.contains(count) ? 1 : ratioOfSamePlace
    }

    private mutating func tally() {
        entries.sort { ($1.weight, $0.meter.id) < ($0.weight, $1.meter.id) }
        let withSerial = entries.count { $0.device.serial != nil }
        let unseen = max(0, list.countWithSerial - withSerial)
        let unknown = max(0, list.meterIDs.count - list.countWithSerial - (entries.count - withSerial))
        otherWeight = Self.strangerWeight + Double(unseen) * serials.ratioOfUnseen + Double(unknown)
        if let serial = entries.max(by: { $0.bySerial < $1.bySerial })?.device.serial {
            otherWeight += Self.batchMateWeight * serials.likelihoodRatio(ofBatchWith: Register.key(ofSerial: serial))
        }
    }
}
