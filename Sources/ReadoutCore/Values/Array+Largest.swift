extension [Double] {
    /// The first, if several are equally large. Nil if there is none.
    public var indexOfLargest: Int? { indices.max { self[$0] < self[$1] } }
}
