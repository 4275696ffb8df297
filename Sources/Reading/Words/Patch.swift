import Imaging
import Inference
import ReadoutCore

/// A picture of some place beside a field, in which words are found, compared and read. Boxes are in its pixels.
struct Patch: Sendable {
    /// Ink differs from what is round it by this share of the strongest difference, and by this many grey levels.
    private static let (inkShare, leastInk) = (0.3, 6.0)
    /// In pixels. Anything lower or smaller is a speck.
    private static let (leastHeight, leastArea) = (6.0, 4.0)
    /// In heights of a character: the most that it is wide, run together with others, and the widest gap in a phrase.
    private static let (widestCharacter, widestGap) = (12.0, 1.0)
    /// Words are compared at this height, and may be this far out of place, both in pixels.
    private static let (comparedHeight, mostShift) = (12, 5)
    /// In heights of the print: the margin at each end of a crop to read, and above and below it.
    private static let readingMargin = (side: 0.5, top: 0.45)

    let image: Raster

    /// The boxes of what may be words, dark on light or light on dark. Characters in `values` are left out.
    func words(noHigherThan tallest: Double, outside values: [Quad] = []) throws -> [Quad] {
        let grey = try image.grey()
        let details = zip(grey.pixels, try grey.blurred(sigma: tallest / 4).pixels).map { Int($0) - Int($1) }
        let relief = Raster(
            width: grey.width, height: grey.height, channels: 1, pixels: details.map { UInt8(clamping: 128 + $0) })
        let ink = Int(max(Self.leastInk, Self.inkShare * Double(details.map(abs).max() ?? 0)))
        func characters(beyond level: Int) throws -> [Quad] {
            try relief.hulls(threshold: level, leastArea: Self.leastArea).map { Quad(around: $0).grown(by: 0.5) }
                .filter { (Self.leastHeight...tallest).contains($0.height) && $0.aspect < Self.widestCharacter }
                .filter { !values.contains(where: $0.overlaps) }
        }
        let (dark, light) = (try characters(beyond: 128 - ink), try characters(beyond: 128 + ink))
        // The rim of dark print is lighter than its surroundings too, but less so. Only what has the size of a
        // character has a say, since the side of a box may be stronger than all the print.
        let isDark = Self.weight(of: dark, in: relief, sign: -1) > Self.weight(of: light, in: relief, sign: 1)
        return (isDark ? dark : light).sorted { $0.topLeft.x < $1.topLeft.x }.reduce(into: []) { words, next in
            if let index = words.lastIndex(where: { Self.continues($0, with: next) }) {
                words[index] = Quad(around: words[index].corners + next.corners)
            } else {
                words.append(next)
            }
        }
    }

    /// The texts that a box may hold, each without spaces and stray signs.
    func texts(in box: Quad, by model: LineModel) throws -> [String: Double] {
        let side = Self.readingMargin.side / box.aspect
        let area = box.part(
            left: -side, top: -Self.readingMargin.top, right: 1 + side, bottom: 1 + Self.readingMargin.top)
        let steps = Int(Double(model.card.height) * model.card.stretch * area.aspect) / Model.widthStep + 1
        let line = try image.crop(area, width: steps * Model.widthStep, height: model.card.height)
        let texts = try model.read(line).texts().map { text, chance in
            (text.filter { $0.isLetter || $0.isNumber || "%°/".contains($0) }, chance)
        }
        return Dictionary(texts, uniquingKeysWith: +)
    }

    /// The units that a box may hold.
    func units(in box: Quad, by model: LineModel) throws -> [PrintedUnit: Double] {
        // A lone C or F in a photo is more often a symbol than a temperature.
        let texts = try texts(in: box, by: model).sorted { $0.key < $1.key }.filter {
            !["c", "f"].contains($0.key.lowercased())
        }
        return Dictionary(
            texts.compactMap { text, chance in PrintedUnit(text).map { ($0, chance) } }, uniquingKeysWith: +)
    }

    /// How far apart the dark and the light pixels of a box are, in grey levels.
    func contrast(in box: Quad) throws -> Double {
        let levels = try comparable(box, margin: 1).pixels.sorted()
        return Double(levels[levels.count * 19 / 20] - levels[levels.count / 20])
    }

    /// How well a box of this patch matches the same place of another, or one nearby: 1 at best, and about 0.3 for
    /// other words. Light on dark is as good as dark on light, since screens highlight that way.
    func likeness(of box: Quad, in other: Patch) throws -> Double {
        let (own, area) = (try comparable(box, margin: 1), try other.comparable(box, margin: 1 + Self.mostShift))
        let pattern = Self.strokes(of: own)
        let starts = (0...2 * Self.mostShift).flatMap { y in (0...2 * Self.mostShift).map { y * area.width + $0 } }
        return Double(starts.map { abs(Self.likeness(of: pattern, to: area, from: $0, width: own.width)) }.max() ?? 0)
    }

    /// A grey image, scaled to a length of 1. Each row loses its mean, since all lines of print are alike in which rows
    /// are dark.
    private static func strokes(of image: Raster) -> [Float] {
        let levels = stride(from: 0, to: image.pixels.count, by: image.width).flatMap { start in
            let row = image.pixels[start..<start + image.width].map(Float.init)
            let mean = row.reduce(0, +) / Float(image.width)
            return row.map { $0 - mean }
        }
        let length = levels.reduce(1) { $0 + $1 * $1 }.squareRoot()
        return levels.map { $0 / length }
    }

    /// The product of `pattern` with the strokes of one window of an image. The pattern's rows add up to nothing, so
    /// the window's own means matter only for its length.
    private static func likeness(of pattern: [Float], to image: Raster, from start: Int, width: Int) -> Float {
        var (product, squaredLength): (Float, Float) = (0, 1)
        for row in 0..<pattern.count / width {
            let (first, firstOfPattern) = (start + row * image.width, row * width)
            var (sum, squares) = (0, 0)
            for column in 0..<width {
                let level = Int(image.pixels[first + column])
                product += pattern[firstOfPattern + column] * Float(level)
                (sum, squares) = (sum &+ level, squares &+ level &* level)
            }
            squaredLength += Float(squares * width - sum * sum) / Float(width)
        }
        return product / squaredLength.squareRoot()
    }

    /// How strongly the boxes stand out from a relief's level of 128: darker for a `sign` of -1, and lighter for 1.
    private static func weight(of boxes: [Quad], in relief: Raster, sign: Int) -> Int {
        boxes.reduce(0) { total, box in
            let rows = (Int(box.topLeft.y)..<Int(box.bottomRight.y)).clamped(to: 0..<relief.height)
            let columns = (Int(box.topLeft.x)..<Int(box.bottomRight.x)).clamped(to: 0..<relief.width)
            let depths = rows.flatMap { y in columns.map { sign * (Int(relief.pixels[y * relief.width + $0]) - 128) } }
            return depths.filter { $0 > 0 }.reduce(total) { $0 + $1 * $1 * $1 }
        }
    }

    /// Whether `next` may be the next character of a word. `widestGap` is in heights of a character.
    static func continues(_ word: Quad, with next: Quad, widestGap: Double = widestGap) -> Bool {
        let shared = min(word.bottomLeft.y, next.bottomLeft.y) - max(word.topLeft.y, next.topLeft.y)
        let (lower, higher) = (min(word.height, next.height), max(word.height, next.height))
        return shared > 0.6 * lower && higher < 2.2 * lower && next.topLeft.x - word.topRight.x < widestGap * higher
    }

    /// In grey, at the height at which words are compared, with a margin in pixels.
    private func comparable(_ box: Quad, margin: Int) throws -> Raster {
        let width = max(1, Int(box.aspect * Double(Self.comparedHeight)))
        let (across, down) = (Double(margin) / Double(width), Double(margin) / Double(Self.comparedHeight))
        let area = box.part(left: -across, top: -down, right: 1 + across, bottom: 1 + down)
        let size = (width: width + 2 * margin, height: Self.comparedHeight + 2 * margin)
        return try image.crop(area, width: 2 * size.width, height: 2 * size.height).resized(
            width: size.width, height: size.height
        ).grey()
    }
}
