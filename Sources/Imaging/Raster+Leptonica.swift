import CLeptonica

extension Raster {
    /// A line of print as black on white, whatever its colours and however unevenly it is lit.
    public func binarizedLine() throws -> Raster {
        let grey = try grey()
        // No stroke is half as thick as its line is high. Leptonica wants an odd number.
        let widestStroke = Int32(max(3, height / 2 - 1) | 1)
        return try Raster(width: width, height: height, channels: 1) { target, size in
            pixels_binarize_line(grey.pixels, size.width, size.height, widestStroke, target)
        }
    }

    /// A colour image turned clockwise by 0 to 3 quarters, and then mirrored left to right if asked.
    func turned(quarters: Int, mirrored: Bool) throws -> Raster {
        precondition(channels == 3)
        guard quarters != 0 || mirrored else { return self }
        let (across, down) = quarters.isMultiple(of: 2) ? (width, height) : (height, width)
        return try Raster(width: across, height: down, channels: channels) { target, _ in
            pixels_turn(pixels, Int32(width), Int32(height), Int32(quarters), mirrored, target)
        }
    }
}
