/// Random numbers that a seed repeats (SplitMix64).
public struct Dice: RandomNumberGenerator {
    private var state: UInt64

    public init(seed: Int) { state = UInt64(seed) }

    public mutating func next() -> UInt64 {
        state &+= 0x9e37_79b9_7f4a_7c15
        let mixed = (state ^ state >> 30) &* 0xbf58_476d_1ce4_e5b9
        let again = (mixed ^ mixed >> 27) &* 0x94d0_49bb_1331_11eb
        return again ^ again >> 31
    }

    public mutating func roll(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
    public mutating func roll(_ range: ClosedRange<Double>) -> Double { Double.random(in: range, using: &self) }
    public mutating func pick<Item>(_ items: [Item]) -> Item { items[roll(0...items.count - 1)] }

    public mutating func text(of pieces: [String], count: ClosedRange<Int>) -> String {
        (0..<roll(count)).map { _ in pick(pieces) }.joined()
    }
}
