/// How stored pixels must be mirrored and turned, as EXIF numbers it. Unknown numbers mean upright.
struct Orientation: Sendable {
    let swapsSides: Bool
    private let reversesColumns: Bool
    private let reversesRows: Bool

    init(exif number: Int) {
        swapsSides = (5...8).contains(number)
        reversesColumns = [2, 3, 7, 8].contains(number)
        reversesRows = [3, 4, 6, 7].contains(number)
    }

    func upright(_ stored: Raster) -> Raster {
        guard swapsSides || reversesColumns || reversesRows else { return stored }
        let (width, height) = swapsSides ? (stored.height, stored.width) : (stored.width, stored.height)
        let columnStep = reversesColumns ? -3 : 3
        let rowStep = (reversesRows ? -3 : 3) * stored.width
        let origin =
            (reversesColumns ? (stored.width - 1) * 3 : 0) + (reversesRows ? (stored.height - 1) * stored.width * 3 : 0)
        let (across, down) = swapsSides ? (rowStep, columnStep) : (columnStep, rowStep)
        let pixels = stored.pixels.withUnsafeBufferPointer { source in
            [UInt8](unsafeUninitializedCapacity: source.count) { target, count in
                // Narrow strips keep the rows that a turn reads from in the cache.
                for left in stride(from: 0, to: width, by: 64) {
                    for y in 0..<height {
                        for x in left..<min(left + 64, width) {
                            let (from, to) = (origin + x * across + y * down, (y * width + x) * 3)
                            target[to] = source[from]
                            target[to + 1] = source[from + 1]
                            target[to + 2] = source[from + 2]
                        }
                    }
                }
                count = source.count
            }
        }
        return Raster(width: width, height: height, channels: 3, pixels: pixels)
    }
}
