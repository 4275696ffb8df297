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

    /// A reviewer's close-up shows this many heights of a digit, and this many more along the row.
    private static let shownBox = (height: 1.5, moreLength: 0.3)

    let photo: PhotoPyramid
    let models: ModelSet
    let engines: TextEngines
    let minimumConfidence: Double

    /// Also gives the ids of the models that had a say.
    func device(for purpose: Purpose) throws -> (device: FoundDevice, modelIDs: Set<String>) {
        let counters = try CounterLocator(photo: photo, models: models).counters()
        var counter = try counters.first.map { try found($0, isAmbiguous: CounterLocator.isAmbiguous(counters)) }
        var modelIDs = counters.first.map { [models.finder.card.id, $0.row.card.id] } ?? []
        if counters.first?.isFirm != true, let pointers = try pointers(for: purpose, ratherThan: counters.first) {
            (counter, modelIDs) = (pointers, [models.scales.card.id, models.pointer.card.id, models.print.card.id])
        }
        let finder = SerialFinder(photo: photo, models: models, engines: engines)
        let serials = purpose == .recording ? try finder.serials(around: counters.first?.row.place) : []
        return (FoundDevice(counter: counter, serials: serials), Set(modelIDs))
    }

    /// A gauge or a row of dials, if it is likelier than a weak counter, which may be some numbers on its face.
    private func pointers(for purpose: Purpose, ratherThan weak: LocatedCounter?) throws -> FoundCounter? {
        let finder = PointerFinder(photo: photo, models: models, minimumConfidence: minimumConfidence)
        if purpose == .looking, let (gauge, isSettled) = try finder.gauge(), isSettled || weak == nil { return gauge }
        // Dials beside drums only add decimals.
        guard weak?.row.kind != .drums, let dials = try finder.dials() else { return nil }
        return weak == nil || dials.flags.isEmpty ? dials : nil
    }

    private func found(_ counter: LocatedCounter, isAmbiguous: Bool) throws -> FoundCounter {
        let (row, place) = (counter.row, counter.row.place)
        let outline = place.box(
            length: place.length + Self.shownBox.moreLength * place.height, height: Self.shownBox.height * place.height)
        let quality = try CropQuality(of: LocatedField(kind: row.kind, at: outline, in: photo))
        let rankings = row.layouts.map { layout in
            CandidateRanking(
                layout.values.ranked.map { ($0.value, $0.chance * row.likeness) }, sureness: counter.sureness,
                quality: quality, calibration: row.card.calibration)
        }
        let layouts = zip(row.layouts, rankings).map {
            FoundCounter.Layout(
                digits: $0.digits, chance: $0.chance, pointChances: $0.pointChances, candidates: $1.candidates)
        }
        let flags = row.flags.union(isAmbiguous ? [.severalCounters] : [])
        var found = FoundCounter(
            kind: row.kind, unit: counter.unit, layouts: layouts, flags: Flag.allCases.filter(flags.contains),
            faults: quality.faults, outline: outline,
            evidence: rankings[0].factors, minimumConfidence: minimumConfidence)
        found.isNearEdge = row.isNearEdge
        return found
    }
}

extension LocatedField {
    /// A field that no template describes, at a region of the photo's own pixels.
    init(kind: Field.Kind, pattern: String? = nil, at region: Quad, in photo: PhotoPyramid) {
        self.init(
            field: Field(name: "", kind: kind, pattern: pattern), placement: .region(region, dials: []),
            view: PhotoView(photo: photo))
    }
}
