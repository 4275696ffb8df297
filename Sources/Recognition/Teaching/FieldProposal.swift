import Imaging
import ReadoutCore

/// Works out the field that reads a sighting, and tries it.
struct FieldProposal {
    /// The classes of the network that tells kinds of display apart. One more class stands for no characters.
    private static let kinds: [Field.Kind] = [.drums, .segments, .number]

    private let sighting: Sighting
    private let view: AlignedPhoto
    private let ink: Quad
    private let shown: String
    private let isText: Bool
    /// The chance that the characters are of the kind that the sighting takes them for.
    let likeness: Double

    /// `shown` is what the characters say.
    init(_ sighting: Sighting, shown: String, isText: Bool, in view: AlignedPhoto) throws {
        (self.sighting, self.view, self.shown, self.isText) = (sighting, view, shown, isText)
        ink = try view.inkBox(near: sighting.box)
        let area = ink.grown(by: 0.45 * ink.height)
        let width = Int(min(400, max(48, 48 * area.width / area.height)))
        let chances = try BuiltInModels.kind.get().run(view.crop(area, width: width, height: 48))
        likeness = Self.kinds.firstIndex(of: sighting.kind).map { Double(chances[0, $0]) } ?? 0
    }

    /// Nil unless some field here reads what is shown.
    func finding(engines: TextEngines) throws -> Finding? {
        let reference = AlignedPhoto(photo: view.photo, mapping: Homography(scale: 1))
        var best: Finding?
        for (field, expected) in fields where best == nil {
            for region in try regions().map({ placed($0) }) where region.isConvexClockwise && region.height >= 4 {
                let reader = try field.reader(at: .region(region, dials: []), on: reference)
                let opinion = try reader.reconsider(reader.read(reference), reference, engines: engines)
                guard let first = opinion.ranked.first, opinion.flags.isDisjoint(with: [.obscured, .cutOff, .noValue]),
                    first.chance > (best?.confidence ?? 0.2) + 0.03
                else { continue }
                let finding = Finding(
                    field: field, region: region, shown: shown, value: expected, confidence: first.chance,
                    ink: view.mapping(ink))
                guard finding.agrees(with: first.value) else { continue }
                best = finding
                if first.chance > 0.97 { return best }
            }
        }
        return best
    }

    /// With leading zeros, a value already takes all the room it has.
    private var hasZeros: Bool { !isText && sighting.text.prefixMatch(of: /0[0-9]/) != nil }

    /// The fields that may fit, each with the value that it should read.
    private var fields: [(field: Field, value: String)] {
        if isText { return [(Field(name: "", kind: .text, pattern: Self.pattern(of: shown)), shown)] }
        guard let numeral = Numeral(shown) else { return [] }
        let digits = sighting.marks.count(where: \.isSolid)
        let counts = [numeral.decimals].compactMap { $0 } + (numeral.canBeWhole ? [0] : [])
        // Many displays move their point as the value grows, so it is fixed only if it cannot be read.
        return (sighting.kind == .drums ? [true] : [false, true]).flatMap { isFixed in
            counts.map { decimals in
                var field = Field(name: "", kind: sighting.kind, decimals: isFixed ? decimals : nil)
                if sighting.kind == .drums || hasZeros { field.digits = min(digits, Field.maximumDigits) }
                field.cumulative = sighting.kind == .drums || hasZeros && digits >= 5
                return (field, numeral.value(decimals: decimals))
            }
        }
    }

    /// The region to prefer, then others in case the ink's box is off.
    private func regions() throws -> [Quad] {
        let aspect = ink.width / ink.height
        func regions(left: Double, right: Double, margin: Double) -> [Quad] {
            [margin, margin + 0.12, margin - 0.1].map {
                ink.part(left: -left / aspect, top: -$0, right: 1 + right / aspect, bottom: 1 + $0)
            }
        }
        if sighting.kind == .drums {
            // The ink may be the digits or their windows; either way a cell is about square.
            let height = min(1.5 * sighting.pitch, max(0.9 * sighting.pitch, 1.25 * ink.height))
            return regions(left: 0, right: 0, margin: (height / ink.height - 1) / 2)
        }
        // A value may grow into the plain room beside it. Displays grow to the left only.
        let room = try view.room(beside: ink, limit: isText && Self.pattern(of: shown) != nil ? 0.8 : 3)
        let (left, right) = (hasZeros ? 0.1 : max(0.1, room.left - 0.25), max(0.1, room.right - 0.25))
        let margin = sighting.kind == .segments ? 0.1 : 0.3
        return regions(left: left, right: sighting.kind == .segments ? 0.12 : right, margin: margin)
            + regions(left: min(left, 0.9), right: 0.1, margin: margin).prefix(1)
    }

    /// In whole pixels of the photo.
    private func placed(_ region: Quad) -> Quad {
        let limit = view.photo.bounds.bottomRight
        return view.mapping(region).map {
            Point(x: min(limit.x, max(0, $0.x.rounded())), y: min(limit.y, max(0, $0.y.rounded())))
        }
    }

    /// A code keeps its shape from one device to the next; words do not.
    private static func pattern(of text: String) -> String? {
        guard text.contains(where: \.isNumber), text.wholeMatch(of: /[0-9A-Z .\/:-]{1,40}/) != nil else { return nil }
        return text.matches(of: /([0-9]+)|([A-Z]+)|(.)/).map { run in
            run.1.map { "[0-9]{\($0.count)}" } ?? run.2.map { "[A-Z]{\($0.count)}" }
                ?? (run.0 == "." ? "\\." : String(run.0))
        }.joined()
    }
}
