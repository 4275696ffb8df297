import ReadoutCore

/// Reads a rolling counter, with its pointer dials if it has any.
struct DrumReader: FieldReader {
    /// The network's input, in pixels, and the pixels for each step of its output.
    static let (height, cellWidth, sideMargin, stride) = (64, 32, 24, 4)
    /// The crops that are read: their margins above and below, in heights of the region, and a shift in cells.
    private static let framings = [(margin: 0.3, shift: 0.0), (margin: 0.18, shift: 0.06), (margin: 0.4, shift: -0.06)]

    /// One crop is enough if it gives this certainty.
    private static let beyondDoubt = 0.98

    let field: Field
    let region: Quad
    let dials: [Dial]

    private var count: Int { field.digits ?? 1 }

    func read(_ view: AlignedPhoto) throws -> Opinion {
        let pointers = try dials.map { dial in
            let turns = try Pointer.directions(from: dial.center, zero: dial.zero, in: view)
            return dial.clockwise ? turns : turns.prefix(1) + turns.dropFirst().reversed()
        }
        let first = try row(in: view, framing: Self.framings[0])
        let quick = opinion(from: [first], pointers: pointers, in: view)
        if quick.certainty >= Self.beyondDoubt { return quick }
        let others = try Self.framings.dropFirst().map { try row(in: view, framing: $0) }
        return opinion(from: [first] + others, pointers: pointers, in: view)
    }

    private func opinion(from looks: [DrumRow], pointers: [[Double]], in view: AlignedPhoto) -> Opinion {
        let rows = looks.filter { !$0.drums.isEmpty }
        guard !rows.isEmpty else { return Opinion() }
        let drums = (0..<count).map { index in mean(of: rows.map { $0.drums[index] }) }
        let wheels =
            drums.map { Wheel(gearing: .drum, chances: $0) } + pointers.map { Wheel(gearing: .dial, chances: $0) }
        let visibilities = wheels.map { $0.chances.reduce(0, +) }
        let placed = rows.reduce(0) { $0 + $1.certainty } / Double(looks.count)
        var opinion = Counter.decode(wheels, decimals: (field.decimals ?? 0) + dials.count)
            .scaled(by: visibilities.reduce(placed, *))
        if visibilities.contains(where: { $0 < 0.3 }) { opinion.flags.insert(.obscured) }
        let inset = 0.2 / Double(count)
        let parts =
            [region.part(left: inset, top: 0.15, right: 1 - inset, bottom: 0.85)]
            + dials.map { Quad(center: $0.center, up: ($0.zero - $0.center) * 0.6) }
        if !parts.allSatisfy(view.shows) { opinion.flags.insert(.cutOff) }
        return opinion
    }

    private func row(in view: AlignedPhoto, framing: (margin: Double, shift: Double)) throws -> DrumRow {
        let side = Double(Self.sideMargin) / Double(Self.cellWidth * count)
        let (margin, shift) = (framing.margin, framing.shift / Double(count))
        let crop = try view.crop(
            region.part(left: shift - side, top: -margin, right: 1 + side + shift, bottom: 1 + margin),
            width: count * Self.cellWidth + 2 * Self.sideMargin, height: Self.height)
        return DrumRow(
            try BuiltInModels.drums.get().run(crop), count: count, pitch: Double(Self.cellWidth / Self.stride))
    }
}

/// The element-wise mean of equally long lists.
func mean(of lists: [[Double]]) -> [Double] {
    (lists.first ?? []).indices.map { index in lists.reduce(0) { $0 + $1[index] } / Double(lists.count) }
}
