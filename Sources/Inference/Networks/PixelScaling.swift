import Imaging

/// How a network wants its pixels: in which order of colours, and on which scale.
struct PixelScaling {
    private struct Plane {
        let channel: Int
        let scale: Float
        let offset: Float
    }

    private static let (red, green, blue) = (0, 1, 2)

    static let rgbFromZeroToOne = PixelScaling(
        planes: [red, green, blue].map { Plane(channel: $0, scale: 1 / 255, offset: 0) })
    static let bgrFromMinusOneToOne = PixelScaling(
        planes: [blue, green, red].map { Plane(channel: $0, scale: 2 / 255, offset: -1) })
    /// PaddleOCR decodes to blue, green, red, and applies ImageNet's figures in that order, although they were
    /// measured for red, green, blue.
    static let bgrByImageNet = PixelScaling(planes: [
        plane(blue, mean: 0.485, deviation: 0.229), plane(green, mean: 0.456, deviation: 0.224),
        plane(red, mean: 0.406, deviation: 0.225),
    ])

    private let planes: [Plane]

    /// The pixels of a colour image, one whole plane after another.
    func values(of image: Raster) -> [Float] {
        precondition(image.channels == 3)
        let area = image.width * image.height
        return Array(unsafeUninitializedCapacity: planes.count * area) { values, count in
            image.pixels.withUnsafeBufferPointer { pixels in
                for plane in planes {
                    for index in 0..<area {
                        values[count &+ index] = Float(pixels[index &* 3 &+ plane.channel]) * plane.scale + plane.offset
                    }
                    count += area
                }
            }
        }
    }

    private static func plane(_ channel: Int, mean: Float, deviation: Float) -> Plane {
        Plane(channel: channel, scale: 1 / (255 * deviation), offset: -mean / deviation)
    }
}
