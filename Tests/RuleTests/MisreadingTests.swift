import ReadoutCore
import Seeded
import Testing

/// Seeded series of a gas meter in litres, with runs of misreadings of any length.
@Suite struct MisreadingTests {
    private struct Series {
        var readings: [CounterReading] = []
        var isMisread: [Bool] = []
    }

    /// The meter uses about 1 m³ a day, in bursts. A run is off by at least 100 m³, which no run lasts long enough to use.
    private func series(seed: Int, interval: Int, longestRun: Int) -> Series {
        var dice = Dice(seed: seed)
        var series = Series()
        var litres = dice.roll(2_000_000...8_000_000)
        func add(_ count: Int, error: Int) {
            for _ in 0..<count {
                let rests = interval < Seconds.day && dice.roll(0...2) == 0
                litres += rests ? 0 : dice.roll(0...3000 * interval / Seconds.day)
                let instant = Instant(series.readings.count * interval)
                series.readings.append(
                    CounterReading(
                        recordID: RecordID(series.readings.count + 1), span: instant...instant,
                        value: ExactDecimal(units: Int128(litres + error), scale: 3), standing: .sound,
                        modulus: ExactDecimal(100_000)))
                series.isMisread.append(error != 0)
            }
        }
        add(dice.roll(35...60), error: 0)
        for _ in 0..<dice.roll(1...3) {
            let length = dice.pick([1, 2, 3, dice.roll(1...longestRun), dice.roll(1...longestRun)])
            add(length, error: dice.pick([100, 500, 1000, 30000, -100, -500, -1000]) * 1000)
            add(dice.roll(4...40), error: 0)
        }
        return series
    }

    private func wrongVerdicts(of series: Series, rules: CounterRules) -> [Int] {
        let verdicts = History.verdicts(for: series.readings, rules: rules)
        return verdicts.indices.filter { index in
            verdicts[index].isTrusted == series.isMisread[index]
                || verdicts[index].flags.isEmpty == series.isMisread[index]
        }
    }

    @Test(arguments: 1...40, [(5 * Seconds.minute, 400), (Seconds.hour, 100), (Seconds.day, 15)])
    func withAStatedLimitExactlyTheMisreadingsAreFlagged(seed: Int, camera: (interval: Int, longestRun: Int)) {
        let series = series(seed: seed, interval: camera.interval, longestRun: camera.longestRun)
        let rules = CounterRules(maxPerDay: ExactDecimal(4), defaultPerDay: 200)
        #expect(wrongVerdicts(of: series, rules: rules) == [])
    }

    @Test(arguments: 1...40, [(5 * Seconds.minute, 400), (Seconds.hour, 100), (Seconds.day, 15)])
    func withoutOneTheRightReadingsAfterARunPutItOut(seed: Int, camera: (interval: Int, longestRun: Int)) {
        let series = series(seed: seed, interval: camera.interval, longestRun: camera.longestRun)
        #expect(wrongVerdicts(of: series, rules: CounterRules(defaultPerDay: 200)) == [])
    }

    @Test(arguments: 1...20)
    func noMisreadingBeyondAStatedLimitIsTrustedWhileItLasts(seed: Int) {
        let series = series(seed: seed, interval: Seconds.hour, longestRun: 100)
        let rules = CounterRules(maxPerDay: ExactDecimal(4))
        for end in stride(from: 36, to: series.readings.count, by: 7) {
            let verdicts = History.verdicts(for: Array(series.readings[..<end]), rules: rules)
            #expect(!zip(verdicts, series.isMisread).contains { $0.isTrusted && $1 }, "after \(end) readings")
        }
    }
}
