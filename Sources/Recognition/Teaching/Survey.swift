import Imaging
import ReadoutCore

/// Finds values in one photo, so that a template can be made without drawing.
public final class Survey {
    private typealias Pass = (view: AlignedPhoto, sightings: [Sighting])

    private let photo: PhotoPyramid
    private let engines: TextEngines
    private let angles: [Double]
    /// Each angle takes seconds, so it is scanned only once those before it have failed.
    private var passes: [Int: Pass] = [:]

    public init(_ photo: Photo, recognizer: Recognizer) throws {
        self.photo = try PhotoPyramid(photo)
        engines = recognizer.engines
        angles = try Scanner.angles(in: self.photo)
    }

    /// The places that show a value, top to bottom; with a label, only the one nearest to it.
    /// `asText` keeps digits as they are written, as a serial needs.
    public func find(_ value: String, asText: Bool = false, beside label: String? = nil) throws -> [Finding] {
        if !asText, let suffix = Numeral(value)?.suffix, let unit = Lettering.unit(written: suffix) {
            return try find(String(value.dropLast(suffix.count)), beside: label).map { finding in
                var finding = finding
                finding.field.adopt(unit: unit)
                return finding
            }
        }
        let isText = asText || Numeral(value)?.suffix.isEmpty != true
        for index in angles.indices {
            let pass = try pass(index)
            let parts = pass.sightings.filter { !isText || $0.kind == .number }.flatMap { $0.parts(like: value) }
            for standsAlone in [true, false] {
                let chosen = parts.filter { $0.standsAlone == standsAlone }.map {
                    (sighting: $0.part, shown: value, isText: isText)
                }
                let found = try findings(from: chosen, in: pass, leastLikeness: isText ? 0 : 0.02)
                guard !found.isEmpty else { continue }
                guard let label else { return found }
                let lettering = Lettering(pass.sightings, in: pass.view)
                let ranked = found.compactMap { finding in
                    lettering.remoteness(of: label, from: finding).map { (finding, $0) }
                }
                guard let nearest = ranked.min(by: { $0.1 < $1.1 })?.0 ?? (found.count == 1 ? found[0] : nil) else {
                    throw Refusal(
                        "\(value.quoted) is in \(found.count) places, but the label \(label.quoted) was not found")
                }
                return [nearest]
            }
        }
        return []
    }

    /// All numbers and codes that can be read with some confidence, top to bottom. Drums come without a point.
    public func everything() throws -> [Finding] {
        for index in angles.indices {
            let pass = try pass(index)
            let values = pass.sightings.flatMap(\.values).filter { value in
                value.chance > 0.5
                    && value.text.count(where: \.isNumber)
                        >= (value.kind == .drums ? Sighting.fewestDrums : value.kind == .segments ? 2 : 1)
            }
            let guesses = values.map {
                (sighting: $0, shown: $0.text, isText: Numeral($0.text)?.suffix.isEmpty != true)
            }
            let found = try findings(
                from: guesses.filter { !$0.isText || $0.sighting.kind == .number }, in: pass, leastLikeness: 0.6
            )
            // A row of drums is a counter, even if one of them is between two digits.
            .filter { $0.field.kind == .drums || $0.confidence > 0.5 }
            if found.contains(where: { $0.value.count > 1 }) { return found }
        }
        return []
    }

    private func pass(_ index: Int) throws -> Pass {
        if let known = passes[index] { return known }
        let scanner = Scanner(photo: photo, angle: angles[index])
        let pass = (scanner.view, try scanner.sightings(engines: engines))
        passes[index] = pass
        return pass
    }

    /// Many bands and networks see each place. The longest and likeliest sighting that reads back stands for it.
    private func findings(
        from guesses: [(sighting: Sighting, shown: String, isText: Bool)], in pass: Pass, leastLikeness: Double
    ) throws -> [Finding] {
        let ranked = try guesses.map { guess in
            let proposal = try FieldProposal(guess.sighting, shown: guess.shown, isText: guess.isText, in: pass.view)
            let length = Double(guess.sighting.marks.count(where: \.isSolid))
            return (
                box: pass.view.mapping(guess.sighting.box), proposal: proposal,
                merit: proposal.likeness * (length + guess.sighting.chance)
            )
        }.filter { $0.proposal.likeness >= leastLikeness }.sorted { $0.merit > $1.merit }
        var (found, failed) = ([Finding](), [Quad]())
        for (box, proposal, _) in ranked
        where !found.contains(where: { $0.region.overlaps(box) }) && failed.count(where: box.overlaps) < 6 {
            let finding = try proposal.finding(engines: engines)
            if let finding, !found.contains(where: { $0.region.overlaps(finding.ink) }) {
                found.append(finding)
            } else {
                failed.append(box)
            }
        }
        return found.map(Lettering(pass.sightings, in: pass.view).describe).inReadingOrder
    }
}
