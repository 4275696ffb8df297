/// What a photo's path in the inbox says about its meter. Each is nil when it says nothing.
struct PathClues {
    let components: [String]
    let register: Register

    var folderMeterIDs: Set<Int>? {
        var ids: Set<Int> = []
        var isInsideYear = false
        for folder in components.dropLast() {
            // The 10 of 2024/10/ is a month, even if a meter has that id.
            if !(isInsideYear && folder.count <= 2 && Int(folder) != nil), let meter = register.find(folder) {
                ids.insert(meter.id)
            }
            isInsideYear = isInsideYear || Int(folder).map((1990...2100).contains) == true
        }
        return ids.isEmpty ? nil : ids
    }

    var nameMeterIDs: Set<Int>? {
        guard let name = components.last else { return nil }
        let stem = name[..<(name.lastIndex(of: ".") ?? name.endIndex)]
        let words = Self.words(stem)
        var found: [(place: Range<Int>, meterID: Int)] = []
        for (wanted, meterID) in register.idWords where wanted.first.map(words.contains) == true {
            var places = words.ranges(of: wanted)
            // Names are full of numbers, so an id of digits alone must lead, and not as the start of a date.
            if wanted.joined().allSatisfy(\.isNumber) {
                places.removeAll { $0.lowerBound > 0 || stem.prefixMatch(of: /\d{1,4}[-_.]\d\d?[-_.]\d\d/) != nil }
            }
            found += places.map { ($0, meterID) }
        }
        // In flat-1-hot.jpg, flat-1-hot is meant rather than flat-1.
        let longest = found.filter { one in
            !found.contains { $0.place.count > one.place.count && $0.place.overlaps(one.place) }
        }
        return longest.isEmpty ? nil : Set(longest.map(\.meterID))
    }

    static func words(_ text: Substring) -> [String] {
        text.lowercased().split { !$0.isLetter && !$0.isNumber }.map(String.init)
    }
}
