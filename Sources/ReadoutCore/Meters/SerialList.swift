/// The serials of one model's devices, by their keys. No look-up goes through them all.
struct SerialList: Sendable {
    typealias Holder = (meterID: MeterID, deviceID: DeviceID)

    private let holders: [String: [Holder]]
    /// In order, so that those which begin alike stand together.
    private let keys: [[Character]]

    init(_ holders: [String: [Holder]] = [:]) {
        self.holders = holders
        keys = holders.keys.map(Array.init).sorted { $0.lexicographicallyPrecedes($1) }
    }

    /// Nil for a serial that is not listed.
    subscript(key: String) -> [Holder]? { holders[key] }

    /// Whether another serial lies within this `editDistance` of the given one.
    func hasOther(than key: String, within distance: Int) -> Bool {
        let wanted = Array(key)
        // `run` shares its first `depth` characters, which have used up all of the key but `rest`.
        func search(_ run: ArraySlice<[Character]>, depth: Int, rest: ArraySlice<Character>, drops: Int, adds: Int)
            -> Bool
        {
            var longer = run
            if let whole = run.first, whole.count == depth {
                if rest.count <= drops, whole != wanted { return true }
                longer = run.dropFirst()
            }
            if drops > 0, !rest.isEmpty, search(run, depth: depth, rest: rest.dropFirst(), drops: drops - 1, adds: adds)
            {
                return true
            }
            return Self.branches(of: longer, at: depth).contains { next, branch in
                if next == rest.first {
                    return search(branch, depth: depth + 1, rest: rest.dropFirst(), drops: drops, adds: adds)
                }
                return adds > 0 && search(branch, depth: depth + 1, rest: rest, drops: drops, adds: adds - 1)
            }
        }
        return search(keys[...], depth: 0, rest: wanted[...], drops: distance, adds: distance)
    }

    /// Splits the keys by their character at `depth`.
    private static func branches(of run: ArraySlice<[Character]>, at depth: Int)
        -> [(Character, ArraySlice<[Character]>)]
    {
        var (found, rest) = ([(Character, ArraySlice<[Character]>)](), run)
        while let next = rest.first?[depth] {
            let end = rest.partitionPoint { $0[depth] > next }
            found.append((next, rest[..<end]))
            rest = rest[end...]
        }
        return found
    }
}
