import ReadoutCore
import Seeded
import Testing

@Suite struct HistoryTests {
    private func verdicts(_ readings: [CounterReading], rules: CounterRules = CounterRules()) -> [Verdict] {
        var history = History(rules: rules)
        return readings.indices.map { history.judge(readings[$0], followedBy: readings[($0 + 1)...]) }
    }

    /// The flagged values, such as "90: below-previous".
    private func flagged(_ values: String, modulus: Int? = nil, rules: CounterRules = CounterRules()) throws -> [String]
    {
        let all = try readings(values, modulus: modulus)
        return zip(all, verdicts(all, rules: rules)).filter { !$1.flags.isEmpty }.map {
            "\($0.value): " + $1.flags.map(\.rawValue).joined(separator: " ")
        }
    }

    @Test(arguments: [
        ("100.0 110.0 120.0 130.0", []), ("100.0 110.0 109.9 120.0", []),
        ("100.0 110.0 109.8 120.0", ["109.8: below-previous"]),
        ("100.0 110.0 120.0 930.0", ["930.0: jump"]), ("100.0 110.0 120.0 930.0 140.0", ["930.0: jump"]),
        ("100.0 910.0 120.0 130.0", ["910.0: above-next"]), ("900.0 110.0 120.0 130.0", ["900.0: above-next"]),
        ("100.0 110.0 120.0 930.0 940.0 950.0", []), ("100.0 110.0 120.0 930.0! 940.0", []),
        ("100.0 110.0 120.0 150.0 125.0!", ["150.0: above-next"]),
        ("100.0 110.0 20.0! 30.0", ["100.0: above-next", "110.0: above-next"]),
        ("100.0 900.0? 120.0", []), ("10.0 910.0 920.0 930.0 940.0", ["10.0: jump"]),
    ])
    func onlyTheOddReadingIsFlagged(values: String, expected: [String]) throws {
        #expect(try flagged(values) == expected)
    }

    @Test func aRolloverIsNoFaultButAnyOtherDropIs() throws {
        #expect(try flagged("9970.0 9980.0 9990.0 0.5 10.0", modulus: 10000) == [])
        #expect(try flagged("8970.0 8980.0 8990.0 0.5", modulus: 10000) == ["0.5: below-previous"])
        #expect(try flagged("9970.0 9980.0 9990.0 0.5") == ["0.5: below-previous"])
    }

    @Test func aMisreadingAcrossZeroAddsNoTurn() throws {
        #expect(
            try flagged("9950.0 9960.0 9970.0 5.0 9980.0 9990.0 9995.0 9999.0", modulus: 10000) == ["5.0: above-next"])
        #expect(try flagged("9980.0 9990.0 0.5 9995.0 10.0 20.0 30.0", modulus: 10000).count == 1)
        #expect(try flagged("10.0 20.0 30.0 9040.0", modulus: 10000) == ["9040.0: jump"])
    }

    @Test(arguments: 1...200)
    func misreadingsNeverAddOrDropATurn(seed: Int) throws {
        var dice = Dice(seed: seed)
        var totals = [99500]
        for _ in 0..<60 { totals.append(totals[totals.count - 1] + dice.roll(0...30)) }
        let shown = totals.enumerated().map { index, total in
            (total
                + ((5...55).contains(index) && dice.roll(0...9) == 0
                    ? dice.pick([-300, -60, 60, 400, 20000, 90000]) : 0))
                % 100_000
        }
        let all = try readings(shown.map(String.init).joined(separator: " "), modulus: 100_000)
        let entries = timeline(zip(all, verdicts(all)).filter(\.1.isTrusted).map(\.0)).entries
        let (first, last) = (try #require(entries.first), try #require(entries.last))
        #expect(
            last.total - first.total
                == ExactDecimal(totals[last.reading.recordID - 1] - totals[first.reading.recordID - 1]), "\(shown)")
        #expect(entries.count > 40 && entries.allSatisfy { $0.gap == nil }, "\(shown)")
    }

    @Test func theTemplateMaySayThatACounterResetsOrHowFastItRises() throws {
        #expect(try flagged("100 200 300 40 140", rules: CounterRules(resets: true)) == [])
        #expect(
            try flagged("1100 1200 1300 400 1500 1600 1700", rules: CounterRules(resets: true)) == [
                "400: below-previous"
            ])
        #expect(try flagged("100.0 111.0", rules: CounterRules(maxPerDay: ExactDecimal(10))) == ["111.0: jump"])
        #expect(try flagged("100.0 101.0 102.0 190.0", rules: CounterRules(maxPerDay: ExactDecimal(100))) == [])
    }

    @Test func aBareDateNeverOrdersOneDaysReadings() throws {
        var all = try readings("100.0 115.0 112.0 120.0")
        all[1].span = Seconds.day...2 * Seconds.day - 1
        all[2].span = 30 * Seconds.hour...30 * Seconds.hour
        #expect(verdicts(all).allSatisfy { $0.flags.isEmpty })
    }

    @Test(
        arguments: [
            (["175.0": 0.6, "115.0": 0.39], "115.0"), (["115.0": 0.6, "175.0": 0.39], "115.0"),
            (["115.0": 0.6, "116.0": 0.39], nil),
            (["175.0": 0.6, "185.0": 0.39], nil), (["175.0": 0.5, "115.0": 0.2], nil),
        ] as [([String: Double], String?)])
    func theHistoryOnlyChoosesWhatThePhotoSupports(options: [String: Double], choice: String?) throws {
        var all = try readings("100.0 110.0 0 120.0")
        all[2].options = try options.sorted { $0.value > $1.value }.map {
            CounterReading.Option(value: try number($0), confidence: $1)
        }
        (all[2].standing, all[2].value) = (.open, all[2].options[0].value)
        #expect(verdicts(all)[2].choice?.description == choice)
    }

    @Test(arguments: 1...40)
    func oneWrongLeadingDigitIsTheOnlyFlag(seed: Int) throws {
        var dice = Dice(seed: seed)
        var total = dice.roll(200_000...700_000)
        var values = (0..<30).map { _ in
            total += dice.roll(80...200)
            return total
        }
        let wrong = dice.roll(0...29)
        values[wrong] += dice.pick([100_000, -100_000, 10000, -10000])
        let all = try readings(
            values.map { ExactDecimal(units: Int128($0), scale: 2).description }.joined(separator: " "))
        #expect(verdicts(all).enumerated().filter { !$1.flags.isEmpty }.map(\.offset) == [wrong])
    }
}
