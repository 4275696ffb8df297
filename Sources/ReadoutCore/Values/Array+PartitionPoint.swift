extension Array {
    /// The index of the first element that passes, or `count`. All that pass must come after all that do not.
    public func partitionPoint(where passes: (Element) -> Bool) -> Int {
        var (low, high) = (0, count)
        while low < high {
            let middle = (low + high) / 2
            if passes(self[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
