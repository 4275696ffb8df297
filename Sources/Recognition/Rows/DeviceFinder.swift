import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// Finds a meter's reading and serial in one photo, with no template.
struct DeviceFinder {
    /// What the reading is wanted for.
    enum Purpose {
        /// Only to be shown, so it may be a gauge's too.
        case looking
        /// For the counter of some meter, which its serial may tell.
        case recording
    }

    /// Drums that are read with less certainty do not stand in the way of a row of dials.
    private static let legibleDrums = 0.2

    let photo: PhotoPyramid
    let rows: RowSearch
    let models: ModelSet
    let engines: TextEngines
    let minimumConfidence: Double

    /// Also gives the ids of the models that had a say.
    func device(for purpose: Purpose, until isSettled: SerialTest? = nil) throws
        -> (device: FoundDevice, modelIDs: Set<String>)
    {
        let choice = RowChoice(among: try rows.all())
        var (counter, modelIDs) = (FoundCounter?.none, Set<String>())
        if choice?.main.isFirm != true, let pointers = try pointers(for: purpose, ratherThan: choice?.main) {
            (counter, modelIDs) = (pointers, [models.scales.card.id, models.pointer.card.id, models.print.card.id])
        } else if let choice {
            var doubts: Set<Flag> = choice.isAmbiguous ? [.severalCounters] : []
            if try rows.isMirrorImage(choice.main) { doubts.insert(.mirrored) }
            (counter, modelIDs) = try self.counter(on: choice.main, doubts: doubts)
        }
        var device = FoundDevice(counter: counter)
        guard purpose == .recording else { return (device, modelIDs) }
        if let main = choice?.main, let counter, counter.outline == main.readings[0].located.outline {
            device.counter?.dials = try DialsBesideDrums(photo: photo, models: models).ways(beside: main, in: counter)
        }
        let serials = SerialFinder(photo: photo, finder: rows.finder, models: models)
        device.serials = try serials.serials(around: choice?.main.place, until: isSettled)
        guard let main = choice?.main else { return (device, modelIDs) }
        let others = try rows.others(than: main).filter { !$0.isClock }
        let otherCounters = try others.map { try self.counter(on: $0, doubts: []).0 }
        device.otherRows = others.isEmpty ? nil : otherCounters
        let parts = try meters(judged: Array(zip(others, otherCounters)), serials: serials, until: isSettled)
        guard !parts.isEmpty else { return (device, modelIDs) }
        device.parts = parts
        device.serials = (device.serials + parts.flatMap(\.serials)).distinct
        return (device, modelIDs)
    }

    /// Each meter of a photo that shows several, with the serials nearest to it. Empty if it shows one.
    private func meters(judged: [(ReadRow, FoundCounter)], serials: SerialFinder, until isSettled: SerialTest?) throws
        -> [FoundDevice]
    {
        let meters = try Self.oneForEachMeter(rows.all().filter { $0.isFirm && !$0.isClock })
        guard meters.count > 1 else { return [] }
        return try meters.map { row in
            var own = serials
            own.neighbours = meters.map(\.place).filter { $0.center != row.place.center }
            let known = judged.first { $0.0.place.center == row.place.center }?.1
            return FoundDevice(
                counter: try known ?? counter(on: row, doubts: []).0,
                serials: try own.serials(around: row.place, until: isSettled))
        }
    }

    /// The first row of each. The registers of one meter lie closer together than they are long.
    private static func oneForEachMeter(_ rows: [ReadRow]) -> [ReadRow] {
        rows.reduce(into: []) { kept, next in
            let isApart = kept.map(\.place).allSatisfy { place in
                place.center.distance(to: next.place.center) > max(place.length, next.place.length)
            }
            if isApart { kept.append(next) }
        }
    }

    /// What the judge makes of one row, and the ids of the models that had a say.
    func counter(on found: ReadRow, doubts: Set<Flag>) throws -> (FoundCounter, Set<String>) {
        let row = try Stopwatch.time(.rereading) { try found.completed(models: models, engines: engines) }
        let values = row.readings[0].values
        let counter = try FoundCounter(
            of: row.readings, unit: row.unit, strength: row.strength, cutChance: row.traced.cutChance,
            flags: doubts.union(values.flags), by: models.judge, minimumConfidence: minimumConfidence)
        return (counter, values.modelIDs.union([models.finder.card.id]))
    }

    /// A gauge or a row of dials, if it is likelier than a weak counter, which may be some numbers on its face.
    private func pointers(for purpose: Purpose, ratherThan weak: ReadRow?) throws -> FoundCounter? {
        let finder = PointerFinder(photo: photo, models: models, minimumConfidence: minimumConfidence)
        if purpose == .looking, let (gauge, isSettled) = try finder.gauge(), isSettled || weak == nil { return gauge }
        guard let dials = try finder.dials() else { return nil }
        guard let weak else { return dials }
        // Dials beside drums only add decimals.
        let isLegibleCounter = weak.kind == .drums && weak.readings[0].certainty >= Self.legibleDrums
        let onlyAddDecimals = isLegibleCounter && !dials.outline.contains(weak.place.center)
        return onlyAddDecimals || dials.reading().value == nil ? nil : dials
    }
}
