import Imaging
import Reading
import ReadoutCore

/// Picks the main reading among a photo's rows, and says whether another could be meant as well.
struct RowChoice {
    /// A row is a match for another if it has this share of its merit.
    private static let likeMerit = 0.65
    /// From this merit, a row on the reading's own face is a second counter, however plain the first is. Serials and
    /// ratings there often read half as well as a counter.
    private static let secondCounter = 0.5
    /// In lengths of the reading: how far its face reaches.
    private static let faceRadius = 1.5
    /// On one display, a row with less than this share of another's height is a code or a detail.
    private static let likeHeight = 0.55
    /// Rows of one display are at most this many heights of the smaller apart, and run this much alike (as a cosine).
    private static let sameDisplay = (heights: 4.5, parallel: 0.95)
    /// A total has at least this many digits.
    private static let digitsOfTotal = 4.0
    /// Of rows whose standing is within this share of the best, the top one is meant.
    private static let likeStanding = 0.85

    let main: ReadRow
    let isAmbiguous: Bool

    /// `rows` come with the plainest first. Nil if none is a reading.
    init?(among rows: [ReadRow]) {
        let readings = rows.filter { !$0.isClock }
        guard let plainest = readings.first else { return nil }
        let filled = readings.filter { Self.shareDisplay($0, plainest) && !$0.isEmpty }
        let eligible = filled.filter { $0.merit >= Self.likeMerit * filled[0].merit }
        let best = eligible.map(Self.standing).max() ?? 0
        let main = eligible.filter { Self.standing(of: $0) >= Self.likeStanding * best }.fromTheTop.first ?? plainest
        self.main = main
        isAmbiguous = readings.contains { $0.place.center != main.place.center && Self.rivals($0, main) }
    }

    /// How much a row looks like what its display is there to show.
    private static func standing(of row: ReadRow) -> Double {
        let length = min(1, Double(row.readings[0].digits) / digitsOfTotal)
        return row.merit * row.place.height * length * (row.isMomentary ? 0.5 : 1)
    }

    private static func rivals(_ row: ReadRow, _ main: ReadRow) -> Bool {
        guard shareDisplay(row, main) else { return isFurtherCounter(row, beside: main) }
        // Beside two empty tariffs there is a third, which could not be read.
        if main.isEmpty { return true }
        // A total often repeats the one tariff that is in use.
        let repeatsIt = row.readings[0].values.likeliest == main.readings[0].values.likeliest
        let isDetail = row.place.height < likeHeight * main.place.height || (row.isMomentary && main.countsUp)
        // The finder marks the rows of one display unevenly, and glare on a digit makes a row no less the one meant.
        let isRow = row.traced.likeness >= likeMerit * main.traced.likeness
        return isRow && !row.isEmpty && !repeatsIt && !isDetail
    }

    /// Beyond the reading's face it is enough that some of a row can be read, which pipes and tiles seldom allow.
    private static func isFurtherCounter(_ row: ReadRow, beside main: ReadRow) -> Bool {
        let isOnFace = row.place.center.distance(to: main.place.center) < faceRadius * main.place.length
        let leastMerit = isOnFace ? secondCounter : ReadRow.meritIfIllegible
        return row.meritDespiteCover > min(leastMerit, likeMerit * main.merit)
    }

    private static func shareDisplay(_ first: ReadRow, _ second: ReadRow) -> Bool {
        let (one, other) = (first.place, second.place)
        let (offset, height) = (other.center - one.center, min(one.height, other.height))
        let isParallel = abs(one.direction.dot(other.direction)) > sameDisplay.parallel
        let isNear = abs(offset.cross(one.direction)) < sameDisplay.heights * height
        let overlap = (one.length + other.length) / 2 + height - abs(offset.dot(one.direction))
        return first.kind == .segments && second.kind == .segments && isParallel && isNear && overlap > 0
    }
}

extension ReadRow {
    /// It shows zero, as a tariff does that is not in use.
    fileprivate var isEmpty: Bool { readings[0].wholeNumbers.first?.value == "0" }
    fileprivate var isMomentary: Bool { unit.flatMap(PrintedUnit.init)?.isMomentary == true }
    fileprivate var countsUp: Bool { unit != nil && !isMomentary }
}

extension [ReadRow] {
    /// In the order in which they are read, whichever way up the photo is.
    var fromTheTop: [ReadRow] {
        guard let along = first?.place.direction else { return [] }
        return inReadingOrder(along: along) { ($0.place.center, $0.place.height) }
    }
}
