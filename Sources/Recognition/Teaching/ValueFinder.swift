import Imaging
import Inference
import Locating
import Reading
import ReadoutCore

/// Finds values in one photo, so that a template can be made without drawing. Only one thread may use it at a time.
public final class ValueFinder {
    /// All that was seen with the photo turned by one angle.
    private typealias Scan = (view: PhotoView, rows: [CharacterRow])
    /// A row that may be a value, and what it would say.
    private typealias Guess = (row: CharacterRow, shown: String, isText: Bool)

    /// A value that nobody asked for, or a lone digit, is listed only if it is likelier right than wrong.
    private static let leastChance = 0.5
    /// A place at which this many guesses have failed is given up.
    private static let mostFailures = 6

    private let photo: PhotoPyramid
    private let recognizer: Recognizer
    private let angles: [Double]
    /// Each angle takes seconds, so it is scanned only once those before it have failed.
    private var scans: [Int: Scan] = [:]

    /// The counters and displays that are found with no template, which takes a moment only.
    private let counters: LocatedValues
    private let pointers: PointerValues

    /// It decodes the photo and finds its counters, and searches further only when asked. Unless `triesAllAngles`,
    /// small print is sought at the likeliest angle only.
    public init(_ photo: Photo, recognizer: Recognizer, triesAllAngles: Bool = true) throws {
        self.photo = try PhotoPyramid(photo)
        self.recognizer = recognizer
        counters = try LocatedValues(in: self.photo, recognizer: recognizer)
        pointers = PointerValues(in: self.photo, models: recognizer.models)
        angles = Array(try Scanner.angles(in: self.photo).prefix(triesAllAngles ? .max : 1))
    }

    /// The places that show a value, top to bottom; with a label, only the one nearest to it.
    /// A unit may follow a number. `asText` keeps digits as they are written, as a serial needs.
    public func find(_ value: String, asText: Bool = false, beside label: String? = nil) throws -> [FoundValue] {
        guard !asText, let typed = TypedValue(value) else { return try scanned(value, isText: true, beside: label) }
        var found = try numbers(typed.digits, beside: label)
        guard let unit = typed.unit else { return found }
        // Such as `12 AB`, where the letters are a part of a code.
        if found.isEmpty, PrintedUnit(unit) == nil { return try scanned(value, isText: true, beside: label) }
        for index in found.indices { found[index].field.adopt(typedUnit: unit) }
        return found
    }

    private func numbers(_ digits: String, beside label: String?) throws -> [FoundValue] {
        guard label == nil else {
            return try scanned(digits, isText: false, beside: label, besides: counters.findOnDrums(digits))
        }
        let located = try counters.find(digits)
        if !located.isEmpty { return located }
        if case let found = try pointers.find(digits, drums: counters.findAtEnd), !found.isEmpty { return found }
        // Many things look a little like one digit.
        return try scanned(digits, isText: false, beside: nil)
            .filter { digits.count > 1 || $0.confidence > Self.leastChance }
            .filter { try !pointers.isScaleNumber($0) }
    }

    /// `drums` show the value too. The scan cannot see them.
    private func scanned(_ value: String, isText: Bool, beside label: String?, besides drums: [FoundValue] = []) throws
        -> [FoundValue]
    {
        // A display's segments can show the code of a register, but no words.
        let styles: [CharacterRow.Style] =
            value.wholeMatch(of: /[A-Za-z]?[0-9][0-9.]{0,7}/) == nil ? [.print] : [.print, .segments]
        for index in angles.indices {
            let scan = try scan(index)
            let parts = scan.rows.filter { !isText || styles.contains($0.style) }.flatMap { $0.parts(like: value) }
            var found: [FoundValue] = []
            for standsAlone in [true, false] where found.isEmpty {
                let guesses = parts.filter { $0.standsAlone == standsAlone }.map { Guess($0.part, value, isText) }
                found = try values(from: guesses, in: scan).withoutPatterns
            }
            if found.isEmpty, let time = BoxedTime(value) { found = try values(of: time, in: scan) }
            found = drums + found.filter { !drums.contains(where: $0.isAtPlace) }
            guard !found.isEmpty else { continue }
            guard let label else { return found }
            guard let nearest = Self.nearest(of: found, to: label, in: scan) else {
                throw Refusal(cause: "label-not-found", ["value": value, "count": found.count, "label": label])
            }
            return [nearest]
        }
        return []
    }

    private func values(of time: BoxedTime, in scan: Scan) throws -> [FoundValue] {
        let guesses = time.parts.map { part -> [Guess] in
            scan.rows.flatMap { $0.parts(like: part) }.filter(\.standsAlone).map { Guess($0.part, part, false) }
        }
        let found = try BoxedTime.inLine(guesses, box: \.row.box).map {
            try values(from: $0, in: scan)
        }
        return time.values(from: found)
    }

    /// All numbers and codes that can be read with some confidence, top to bottom.
    public func everything() throws -> [FoundValue] {
        let located = try counters.everything()
        var others = try scannedValues().filter { try !pointers.isScaleNumber($0) }
        // What the scan has read of the same place still tells the label, and perhaps the unit.
        let described = located.map { value in
            var value = value
            guard let twin = others.first(where: value.isAtPlace) else { return value }
            value.label = twin.label
            if value.field.unit == nil, let unit = twin.field.unit { value.field.adopt(unit: unit) }
            return value
        }
        others.removeAll { other in located.contains(where: other.isAtPlace) }
        return try (described + pointers.everything() + others).inReadingOrder
    }

    /// What has been seen that is most like a value that was not found. Nil if nothing is like it.
    public func nearMiss(of value: String) -> String? {
        func plain(_ text: String) -> String { String(text.filter { $0.isLetter || $0.isNumber }.drop { $0 == "0" }) }
        if Self.isNumber(value), counters.texts.isEmpty, let needle = try? pointers.everything().first {
            return needle.value
        }
        let scanned = scans.sorted { $0.key < $1.key }.flatMap(\.value.rows).flatMap(\.values)
            .filter { $0.chance > Self.leastChance }.map(\.text)
        let wanted = plain(value)
        let ranked = (counters.texts + scanned).filter { $0 != value }
            .map { (text: $0, distance: plain($0).editDistance(to: wanted)) }
        return ranked.filter { $0.distance <= wanted.count / 2 }.min { $0.distance < $1.distance }?.text
    }

    private func scannedValues() throws -> [FoundValue] {
        for index in angles.indices {
            let scan = try scan(index)
            let guesses = scan.rows.flatMap(\.values)
                .filter { $0.chance > Self.leastChance }
                // Many strokes pass for one digit in segments.
                .filter { $0.style == .print || $0.text.count(where: \.isNumber) > 1 }
                .map { Guess($0, $0.text, !Self.isNumber($0.text)) }
                .filter { !$0.isText || $0.row.style == .print }
            let found = try values(from: guesses, in: scan)
                .filter { $0.confidence > Self.leastChance }
            if found.contains(where: { $0.value.count > 1 }) { return found }
        }
        return []
    }

    private static func isNumber(_ text: String) -> Bool { Numeral(text)?.suffix.isEmpty == true }

    /// Nil if there are several, and the label is nowhere.
    private static func nearest(of found: [FoundValue], to label: String, in scan: Scan) -> FoundValue? {
        if found.count == 1 { return found[0] }
        let lettering = Lettering(scan.rows, in: scan.view)
        let ranked = found.compactMap { value in lettering.remoteness(of: label, from: value).map { (value, $0) } }
        return ranked.min { $0.1 < $1.1 }?.0
    }

    private func scan(_ index: Int) throws -> Scan {
        if let known = scans[index] { return known }
        let scanner = Scanner(photo: photo, angle: angles[index], models: recognizer.models)
        let scan = (scanner.view, try scanner.rows(engines: recognizer.engines))
        scans[index] = scan
        return scan
    }

    /// Many bands and models see each place. The longest and likeliest row that reads back stands for it.
    private func values(from guesses: [Guess], in scan: Scan) throws -> [FoundValue] {
        func merit(of row: CharacterRow) -> Double { row.chance * Double(row.length + 1) }
        var (found, failed) = ([FoundValue](), [Quad]())
        func isTaken(_ place: Quad) -> Bool { found.contains { $0.region.overlaps(place) } }
        // A guess beside a value can read that value too, if its region reaches over it.
        func isNew(_ value: FoundValue) -> Bool {
            !isTaken(value.ink) && !found.contains { value.region.contains($0.ink.center) }
        }
        for (row, shown, isText) in guesses.sorted(by: { merit(of: $0.row) > merit(of: $1.row) }) {
            let box = scan.view.mapping(row.box)
            guard !isTaken(box), failed.count(where: box.overlaps) < Self.mostFailures else { continue }
            let proposal = try FieldProposal(
                row, shown: shown, isText: isText, in: scan.view, models: recognizer.models)
            if let value = try proposal.foundValue(engines: recognizer.engines), isNew(value) {
                found.append(value)
            } else {
                failed.append(box)
            }
        }
        return found.map(Lettering(scan.rows, in: scan.view).describe).inReadingOrder
    }
}
