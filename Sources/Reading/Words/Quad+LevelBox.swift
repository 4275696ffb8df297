import Imaging
import ReadoutCore

extension Quad {
    /// A box in heights of this region, from its top left corner and level with it. Unlike a `part`, it does not take
    /// on the slant with which the region was drawn.
    func levelBox(left: Double, top: Double, right: Double, bottom: Double) -> Quad {
        let along = (topRight + bottomRight - topLeft - bottomLeft).unit * height
        let origin = center - along * (aspect / 2) - along.turned * 0.5
        return Homography(origin: origin, right: along, down: along.turned)(
            Quad(left: left, top: top, right: right, bottom: bottom))
    }
}
