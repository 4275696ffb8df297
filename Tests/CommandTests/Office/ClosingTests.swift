import Platform
import ReadoutCore
import Testing

/// Statements of closed periods, and what comes to light afterwards.
@Suite struct ClosingTests {
    private static let days = ["2025-01-01", "2025-04-01", "2025-07-01", "2025-10-01", "2026-01-01"]

    private let site: Site

    init() throws {
        site = try Site()
        try site.load("meter", "id,medium,account,tariff", "a,water,A,t")
        try site.load("tariff", "tariff,item,from,price,per,tax", "t,Water,2025-01-01,2,unit,10")
        try site.importReadings(of: "a", Self.days.enumerated().map { "\($1),\(10 * $0)" })
    }

    private func quarter(_ number: Int) throws -> [JSON] {
        try site.statements(Self.days[number - 1], Self.days[number])
    }
    private func close(_ number: Int) throws {
        try site.run("period close --from \(Self.days[number - 1]) --to \(Self.days[number])")
    }

    @Test func aCorrectionAppearsOnceAtTheFrozenPrices() throws {
        try close(1)
        let frozen = try quarter(1)[0].text
        let newPrice = try site.file("new.csv", "tariff,item,from,price,per,tax\nt,Water,2025-01-01,3,unit,10\n")
        #expect(try site.attempt("tariff import", newPrice).errors.contains("closed periods keep"))
        #expect(try quarter(2)[0].amounts == ["use 10 30.00", "tax 30.00 3.00"])

        try site.run("correct 2 12")
        try site.run("account edit A --address Elsewhere")
        #expect(try quarter(1)[0].text == frozen)
        #expect(try quarter(2)[0].amounts == ["use 8 24.00", "tax 24.00 2.40", "correction 4.40"])
        #expect(try quarter(3)[0].amounts.count == 2)
        try site.run("statement --from 2025-04-01 --to 2025-07-01 --output pdf")
        #expect(
            try site.text(ofPDF: "pdf/A_2025-04-01_2025-06-30.pdf").contains(
                "Billed so far 22.00, now comes to 26.40 a: 10 → 12 m³"))

        try close(2)
        #expect(try quarter(2)[0].amounts.last == "correction 4.40" && quarter(3)[0].amounts.count == 2)
        try site.run("correct 1 1")
        #expect(try quarter(3)[0].amounts.dropFirst(2) == ["correction -2.20"])
        #expect(try site.run("check").contains("sound"))
    }

    @Test func aMoveThatIsEnteredLateRefundsTheOneAndBillsTheOther() throws {
        try close(1)
        try site.run("meter edit a --account B --account-from 2025-02-15")
        #expect(
            try quarter(2).map(\.amounts) == [
                ["correction -11.00"], ["use 10 20.00", "tax 20.00 2.00", "correction 11.00"],
            ])
        try close(2)
        #expect(try quarter(3).texts("account") == ["B"])
    }

    @Test func anAccountThatWasLeftOutIsBilledOnItsNextStatement() throws {
        try site.load("meter", "id,medium,account,tariff", "b,water,B,t")
        try site.importReadings(of: "b", "2025-01-01,0")
        #expect(
            try site.attempt("period close --from 2025-01-01 --to 2025-04-01").errors.contains(
                "no statement for B: b: it has no trusted"))
        try site.importReadings(of: "b", "2025-04-01,5", "2025-07-01,5")
        #expect(try site.refusal("statement --from 2025-01-01 --to 2025-04-01").contains("B: it had no statement when"))
        #expect(try quarter(2)[1].amounts.last == "correction 11.00")
    }

    @Test func reopeningTakesTodaysPrices() throws {
        try close(1)
        try site.load("tariff", "tariff,item,from,price,per", "t,Water,2025-01-01,3,unit")
        try site.run("period reopen --from 2025-01-01 --to 2025-04-01")
        #expect(try quarter(1).map { [$0.text("total"), $0.text("closed")] } == [["30.00", "false"]])
    }

    @Test func aPriceThatIsAddedForEarlierDaysChangesNoClosedPeriod() throws {
        try close(1)
        try site.load("tariff", "tariff,item,from,price,per", "t,Levy,2020-01-01,1,unit")
        #expect(try quarter(2)[0].list("lines").texts("kind") == ["use", "use", "tax"])
    }

    @Test func aPeriodCanBeClosedOnceItsReadingsAreIn() throws {
        let today = Zone.utc.timestamp(ThisProcess.now).date
        let (first, end) = (today.adding(days: -85), today.adding(days: 5))
        try site.run("meter retire a --on 2026-01-02")
        try site.load("meter", "id,medium,account,tariff", "b,water,B,t")
        try site.importReadings(of: "b", "\(first),0")
        #expect(try site.refusal("period close --from \(first) --to \(end)").contains("(b has not)"))
        try site.importReadings(of: "b", "\(today.adding(days: -1)),7")
        try site.run("period close --from \(first) --to \(end)")
        #expect(
            try site.statements("\(first)", "\(end)").map { [$0.text("total"), $0.text("closed")] } == [
                ["15.40", "true"]
            ])
    }
}
