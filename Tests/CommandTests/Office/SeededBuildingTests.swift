import ReadoutCore
import Seeded
import Testing

/// Statements against a calculation that knows each day's true use, and shares no code with them.
@Suite struct SeededBuildingTests {
    /// Days count from 1 January 2025. The periods end at the last two.
    private static let bounds = [0, 90, 181]
    private static let monthLengths = [31, 28, 31, 30, 31, 30]

    /// Its use is even between two readings, so a split by days has one right answer.
    private struct Flat {
        let code: String
        /// Litres on each day.
        var use: [Int] = []
        var readingDays = bounds
        var move: Int?
        var replacement: Int?
        let multiplier: Int
        /// Litres on its counter of 1000 m³ at the start.
        let start: Int

        init(number: Int, dice: inout Dice) {
            (code, multiplier) = ("f\(number)", dice.pick([1, 1, 5]))
            start = dice.pick([dice.roll(0...500_000), dice.roll(990_000...999_000)])
            if dice.roll(0...1) == 0 { move = dice.pick([20, 50, 90, 130]) }
            if let move, dice.roll(0...1) == 0 { readingDays.append(move) }
            if dice.roll(0...2) == 0 { replacement = dice.pick([35, 110]) }
            readingDays = Set(readingDays + [replacement, dice.pick([nil, 70, 150])].compactMap { $0 }).sorted()
            for (first, last) in zip(readingDays, readingDays.dropFirst()) {
                use += Array(repeating: dice.roll(50...200), count: last - first)
            }
        }

        func account(on day: Int) -> String { day < move ?? .max ? "\(code)-old" : "\(code)-new" }
        func litres(in days: Range<Int>) -> Int { use[days].reduce(0, +) * multiplier }

        func shown(on day: Int) -> Int {
            guard let replacement, day > replacement else { return (start + use[..<day].reduce(0, +)) % 1_000_000 }
            return use[replacement..<day].reduce(0, +)
        }
    }

    private func date(_ day: Int) -> String { CivilDate(number: 20089 + day).description }
    private func decimal(_ units: Int, _ scale: Int) -> String {
        ExactDecimal(units: Int128(units), scale: scale).description
    }
    private func units(_ text: String?, _ scale: Int) -> Int {
        Int(text.flatMap { ExactDecimal($0) }?.rounded(toScale: scale).units ?? -1)
    }
    private func halfUp(_ numerator: Int, _ denominator: Int) -> Int {
        (2 * numerator + denominator) / (2 * denominator)
    }

    @Test(arguments: 1...6)
    func everyUnitIsBilledOnceAtItsPrice(seed: Int) throws {
        var dice = Dice(seed: seed)
        let flats = (1...8).map { Flat(number: $0, dice: &dice) }
        // Thousandths for a cubic metre, and cents for a month.
        let (change, prices, rent) = (
            dice.pick([10, 70, 90, 140]), [dice.roll(1000...4000), dice.roll(4001...9000)], dice.roll(1...999)
        )
        let lossPerDay = dice.roll(1...300)
        func mainLitres(_ days: Range<Int>) -> Int {
            flats.reduce(lossPerDay * days.count) { $0 + $1.litres(in: days) }
        }

        let site = try Site(settings: "timezone = 'Europe/Prague'")
        try site.load(
            "tariff", "tariff,item,from,price,per", "t,Water,2024-01-01,\(decimal(prices[0], 3)),unit",
            "t,Water,\(date(change)),\(decimal(prices[1], 3)),unit", "t,Rent,2024-01-01,\(decimal(rent, 2)),month")
        try register(flats, share: dice.pick(["use", "equal"]), in: site)
        try site.importReadings(of: "main", Self.bounds.map { "\(date($0)),\(decimal(mainLitres(0..<$0), 3))" })

        var billedLitres: [String: Int] = [:]
        for period in [0..<90, 90..<181, 0..<181] {
            let statements = try site.statements(date(period.lowerBound), date(period.upperBound))
            var expected: [String: [Int]] = [:]
            for flat in flats {
                for (account, days) in Dictionary(grouping: period, by: flat.account) {
                    let use = [days.filter { $0 < change }, days.filter { $0 >= change }].enumerated().filter {
                        !$1.isEmpty
                    }.map { index, days in
                        halfUp(days.reduce(0) { $0 + flat.litres(in: $1..<$1 + 1) } * prices[index], 10000)
                    }
                    expected[account] =
                        use + [halfUp(rent * days.reduce(0) { $0 + 13020 / monthLength(on: $1) }, 13020)]
                }
            }
            var sharedLitres = 0
            for statement in statements {
                let (account, lines) = (statement.text("account") ?? "", statement.list("lines"))
                let (own, shares) = (
                    lines.filter { $0.text("kind") != "share" }, lines.filter { $0.text("kind") == "share" }
                )
                #expect(
                    own.map { units($0.text("amount"), 2) } == expected.removeValue(forKey: account),
                    "\(account) in \(period)")
                #expect(units(statement.text("total"), 2) == lines.reduce(0) { $0 + units($1.text("amount"), 2) })
                for share in shares {
                    let price = prices[share.text("from") ?? "" < date(change) ? 0 : 1]
                    #expect(units(share.text("amount"), 2) == halfUp(units(share.text("quantity"), 3) * price, 10000))
                    sharedLitres += units(share.text("quantity"), 3)
                }
                // The whole half year takes back what its two quarters added.
                let litres = own.filter { $0.text("kind") == "use" }.reduce(0) { $0 + units($1.text("quantity"), 3) }
                billedLitres[account, default: 0] += period == 0..<181 ? -litres : litres
            }
            #expect(expected.isEmpty && sharedLitres == lossPerDay * period.count)
        }
        #expect(billedLitres.values.allSatisfy { $0 == 0 })
    }

    private func monthLength(on day: Int) -> Int { Self.monthLengths.flatMap { Array(repeating: $0, count: $0) }[day] }

    private func register(_ flats: [Flat], share: String, in site: Site) throws {
        let rows = flats.flatMap { flat in
            let accounts = ["\(flat.code)-old,"] + (flat.move.map { ["\(flat.code)-new,\(date($0))"] } ?? [])
            return accounts.map { "\(flat.code),water,6,3,\(flat.multiplier),t,main,,\($0)" }
        }
        try site.load(
            "meter", "id,medium,digits,decimals,multiplier,tariff,parent,share,account,account_from",
            "main,water,8,3,1,t,,\(share),,",
            rows.joined(separator: "\n"))
        for flat in flats {
            guard let day = flat.replacement else { continue }
            try site.run(
                "meter replace \(flat.code) --time \(date(day)) --closing \(decimal(flat.shown(on: day), 3)) --opening 0.000"
            )
        }
        let readings = flats.flatMap { flat in
            flat.readingDays.filter { $0 != flat.replacement }.map {
                "\(flat.code),\(date($0)),\(decimal(flat.shown(on: $0), 3))"
            }
        }
        try site.load("reading", "meter,date,value", readings.joined(separator: "\n"))
        #expect(try site.doubts() == [])
    }
}
