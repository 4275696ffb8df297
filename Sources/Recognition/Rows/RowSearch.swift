import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// Finds and reads all counters and rows of displays in one photo. That is done at most once, when first asked for.
final class RowSearch {
    /// Each place costs a few runs of the networks, so only so many are tried: from afar, and in all.
    private static let mostPlaces = (fromAfar: 6, inAll: 10)
    /// Once a row is firm, the other places must be marked this strongly to be tried.
    private static let leastRivalStrength = 0.4
    /// Below this merit a place holds no row.
    private static let leastMerit = 0.16
    /// A row that nobody asked for is listed only if it has this merit.
    private static let leastListedMerit = 0.3
    /// A row with this share of the merit that its mark allows ends the attempts there.
    private static let finalShare = 0.8
    /// The most print round a row that is tried as its unit.
    private static let mostUnits = 2
    /// A mirror image counts if it is read this plainly, and this much more so than the photo.
    private static let (plainInMirror, leadOfMirrorImage) = (0.5, 0.01)

    let finder: RowFinder
    private let photo: PhotoPyramid
    private let models: ModelSet
    private let tracer: RowTracer
    private var known: [ReadRow]?

    init(photo: PhotoPyramid, models: ModelSet) {
        (self.photo, self.models) = (photo, models)
        (finder, tracer) = (RowFinder(photo: photo, models: models), RowTracer(photo: photo, models: models))
    }

    /// The plainest first. The answer depends on this photo alone.
    func all() throws -> [ReadRow] {
        if let known { return known }
        var found = try rows(atSides: RowFinder.overviewSides, besides: [])
        if !found.contains(where: \.isFirm) { found = try rows(atSides: [RowFinder.distantSide], besides: found) }
        known = found
        return found
    }

    /// The rows that are worth listing beside the main one.
    func others(than main: ReadRow) throws -> [ReadRow] {
        try all().filter { $0.place.center != main.place.center && $0.meritDespiteCover >= Self.leastListedMerit }
    }

    /// Whether the row reads better with left and right swapped. Many digits pass for others in a mirror.
    func isMirrorImage(_ own: ReadRow) throws -> Bool {
        // A unit that reads the right way round settles it, except for an m, which looks the same.
        guard own.unit == nil || own.unit == "m³", own.plainness + Self.leadOfMirrorImage < 1 else { return false }
        return try Stopwatch.time(.reading) {
            guard let traced = try tracer.mirrorImage(of: own.traced),
                traced.extents[0].digits >= own.traced.extents[0].digits
            else { return false }
            let image = try ReadRow(traced, strength: own.strength, models: models)
            let needed = max(Self.plainInMirror, own.plainness + Self.leadOfMirrorImage)
            return image.text != own.text && image.plainness > needed
        }
    }

    private func rows(atSides sides: [Double], besides earlier: [ReadRow]) throws -> [ReadRow] {
        let marks = try Stopwatch.time(.finding) { try finder.readings(atSides: sides) }
        var (found, waiting) = (earlier, Array(marks.prefix(Self.mostPlaces.fromAfar)))
        var tried: [RowPlace] = []
        while !waiting.isEmpty, tried.count < Self.mostPlaces.inAll {
            let rough = waiting.removeFirst()
            let firm = found.filter(\.isFirm)
            guard firm.isEmpty || rough.strength >= Self.leastRivalStrength,
                !firm.contains(where: { $0.place.meets(rough.place) })
            else { continue }
            // One rough place may hold two rows, so only those before it rule a neighbour out.
            defer { tried.append(rough.place) }
            guard let look = try Stopwatch.time(.finding, { try finder.closeLook(at: rough) }) else { continue }
            waiting += look.neighbours.filter { mark in
                mark.strength >= Self.leastRivalStrength && !tried.contains(where: mark.place.meets)
            }
            found += try Stopwatch.time(.reading) { try rows(at: look) }
        }
        return Self.bestForEachPlace(found)
    }

    private static func bestForEachPlace(_ rows: [ReadRow]) -> [ReadRow] {
        rows.filter { $0.merit >= leastMerit }.sorted { $0.merit > $1.merit }.oneForEachPlace(\.place)
    }

    /// One row as a rule, or a clock and the value beside it. A weak place gets one attempt only.
    private func rows(at look: CloseLook) throws -> [ReadRow] {
        let marked = look.row
        let isMinor = marked.strength < Self.leastRivalStrength
        var best: [ReadRow] = []
        for attempt in RowTracer.attempts(at: marked).prefix(isMinor ? 1 : .max) {
            if !best.isEmpty, best.allSatisfy({ $0.merit >= Self.finalShare * $0.strength }) { break }
            let read = try tracer.trace(attempt, of: marked).map {
                try ReadRow($0, strength: marked.strength, models: models)
            }
            best = Self.bestForEachPlace(best + read)
        }
        for index in best.indices {
            best[index].unit = try unit(of: best[index], among: look.units, beside: look.neighbours)
        }
        return best
    }

    private func unit(of row: ReadRow, among marks: [MarkedRow], beside neighbours: [MarkedRow]) throws -> String? {
        let (reader, view) = (UnitReader(models: models), PhotoView(photo: photo))
        func distance(of mark: MarkedRow, from place: RowPlace) -> Double {
            abs((mark.place.center - place.center).cross(place.direction))
        }
        // In a table, a unit belongs to the row that it is nearest to.
        let rows = neighbours.filter { $0.strength >= Self.leastRivalStrength && !$0.place.meets(row.place) }
        let own = marks.filter { mark in
            rows.allSatisfy { distance(of: mark, from: row.place) <= distance(of: mark, from: $0.place) }
        }
        let marked = own.prefix(Self.mostUnits).map { mark in
            var place = mark.place
            place.direction = row.place.direction
            return place
        }
        for place in marked + UnitReader.usualPlaces(after: row.place) {
            if let unit = try reader.unit(at: place, in: view, beside: row.kind) { return unit }
        }
        return row.kind == .segments ? try reader.unit(displayedBeside: row.place, in: view) : nil
    }
}
