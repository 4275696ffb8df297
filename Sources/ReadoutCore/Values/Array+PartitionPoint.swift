extension RandomAccessCollection where Index == Int {
    /// The index of the first element that passes, or `endIndex`. All that pass must come after all that do not.
    public func partitionPoint(where passes: (Element) -> Bool) -> Int {
        var (low, high) = (startIndex, endIndex)
        while low < high {
            let middle = (low + high) / 2
            if passes(self[middle]) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
