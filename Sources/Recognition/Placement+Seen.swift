import Imaging
import Reading
import ReadoutCore

extension Placement {
    /// The outline, grown to take in the pointer dials beside it.
    public func frame(seenAt outline: Quad) -> Quad {
        guard dialCount > 0, !isDialsAlone else { return outline }
        let edge = outline.topRight - outline.topLeft
        let along = edge * (1 / edge.length)
        // In a mirror, down is the other way round from along.
        let down = along.turned * (outline.isConvexClockwise ? 1 : -1)
        let extent = extent.map(Homography(from: self.outline, to: outline).callAsFunction)
        return Quad(around: extent.map { Point(x: $0.dot(along), y: $0.dot(down)) }).map { along * $0.x + down * $0.y }
    }
}

extension Reference {
    /// From this reference to a photo in which one of its fields was read. Nil if it lacks that field.
    public func mapping(toPhotoWith reading: FieldReading) -> Homography? {
        placements[reading.name].map { Homography(from: $0.outline, to: reading.outline) }
    }

    /// All its fields as they lie in that photo.
    public func seen(with reading: FieldReading, on photo: String) -> Reference? {
        mapping(toPhotoWith: reading).map { mapping in
            Reference(photo: photo, placements: placements.mapValues { $0.map(mapping.callAsFunction) })
        }
    }
}
