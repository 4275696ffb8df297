import Glibc
import Imaging
import Reading
import ReadoutCore

/// The part of a reference photo that alignment attends to: the fields and what lies round them in their plane.
struct Surroundings: Sendable {
    /// The parts of a display with a window.
    enum Zone { case glass, rim, casing }

    /// The margin round the fields is the largest of three: enough to make a long row about square, a share of its
    /// length, and a share of the photo's.
    private static let margin = (toSquare: 0.45, ofFields: 0.2, ofPhoto: 0.1)
    /// This share of the fields' length may lie outside the photo, so that edges near its border can be searched for.
    private static let beyondPhoto = 0.03
    /// A region's own border, this share of its shorter side, stays the same whatever the value.
    private static let steadyBorder = 0.04
    /// An edge's say falls to a third over this share of the area's length.
    private static let reachOfRelevance = 0.15
    /// A gauge's bezel stands above its face, and shifts against it when seen from the side. So edges beyond this many
    /// radii of the scale have only this share of their say.
    private static let face = (reach: 1.12, sayBeyond: 0.15)
    /// How far a window's rim reaches inwards and outwards, in shares of its shorter side.
    private static let rim = (inner: -0.08, outer: 0.1)
    /// In pixels. Filters need a patch at least this large.
    private static let smallestPatch = 8

    /// The upright box round all fields.
    let fields: Quad
    let area: Quad
    /// A display's window, if the fields are in one. Its digits lie behind the bezel, which at night is not seen at all.
    var window: Quad?
    private let changing: [Quad]
    private let outlines: [Quad]
    /// For each field that is a gauge, the mapping that takes its scale to a circle of radius 1 round (0, 0).
    private let faces: [Homography?]

    init(_ placements: [Placement], in photo: Quad) {
        fields = Quad(around: placements.flatMap(\.extent))
        let (long, short) = (max(fields.width, fields.height), min(fields.width, fields.height))
        let wanted = fields.grown(
            by: max(
                Self.margin.toSquare * (long - short), Self.margin.ofFields * long,
                Self.margin.ofPhoto * max(photo.width, photo.height)))
        let limit = photo.grown(by: Self.beyondPhoto * long)
        area = Quad(
            left: max(wanted.topLeft.x, limit.topLeft.x), top: max(wanted.topLeft.y, limit.topLeft.y),
            right: min(wanted.bottomRight.x, limit.bottomRight.x),
            bottom: min(wanted.bottomRight.y, limit.bottomRight.y))
        changing = placements.flatMap(Self.changingParts)
        outlines = placements.map { Quad(around: $0.extent) }
        faces = placements.map(Self.toFace)
    }

    /// An image of the area with a pixel for every `step` of the photo's, and the mapping from it to the photo.
    func patch(step: Double) -> (frame: Homography, width: Int, height: Int) {
        (
            Homography(scale: step, shift: area.topLeft), max(Self.smallestPatch, Int(area.width / step)),
            max(Self.smallestPatch, Int(area.height / step))
        )
    }

    /// Whether the looks of a point change with the value, and so say nothing about alignment.
    func isChanging(_ point: Point) -> Bool { changing.contains { $0.contains(point) } }

    /// How much an edge at this point says about where the fields are, from 0 to 1.
    func relevance(of point: Point) -> Double {
        let reach = Self.reachOfRelevance * max(area.width, area.height)
        let says = zip(outlines, faces).map { outline, face in
            let isOffFace = face.map { $0(point).length > Self.face.reach } ?? false
            return exp(-max(0, outline.overshoot(of: point)) / reach) * (isOffFace ? Self.face.sayBeyond : 1)
        }
        return says.max() ?? 1
    }

    /// Nil for a device without a window.
    func zone(of point: Point) -> Zone? {
        guard let window else { return nil }
        let beyond = window.overshoot(of: point) / min(window.width, window.height)
        if beyond < Self.rim.inner { return .glass }
        return beyond > Self.rim.outer ? .casing : .rim
    }

    private static func toFace(of placement: Placement) -> Homography? {
        guard case .gauge(let center, let marks) = placement else { return nil }
        let radius = marks.map { $0.at.distance(to: center) }.max() ?? 0
        return (SideView.mapping(center: center, marks: marks) ?? Homography(scale: radius, shift: center)).inverse
    }

    private static func changingParts(of placement: Placement) -> [Quad] {
        guard case .region(let region, let dials) = placement else { return placement.dials.map(\.sweep) }
        return [region.grown(by: -steadyBorder * min(region.width, region.height))] + dials.map(\.sweep)
    }
}
