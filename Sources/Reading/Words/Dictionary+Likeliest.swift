extension Dictionary where Value == Double {
    /// Of a table of chances.
    var likeliest: (key: Key, chance: Double)? { self.max { $0.value < $1.value }.map { ($0.key, $0.value) } }
}
