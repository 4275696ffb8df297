/// What a photo's path in the inbox says about its meter. Each is nil when it says nothing.
struct PathClues {
    let components: [String]
    let register: Register

    var folderMeterIDs: Set<MeterID>? {
        var ids: Set<MeterID> = []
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

    var nameMeterIDs: Set<MeterID>? {
        guard let name = components.last else { return nil }
        let stem = name[..<(name.lastIndex(of: ".") ?? name.endIndex)]
        let text = IDWords(stem)
        let startsWithDate = stem.prefixMatch(of: /\d{1,4}[-_.]\d\d?[-_.]\d\d/) != nil
        let found = text.mentions(in: register).filter { mention in
            guard text.words[mention.words].joined().allSatisfy(\.isNumber) else { return true }
            // Names are full of numbers, so an id of digits alone must lead, and not as the start of a date.
            return mention.words.lowerBound == 0 && !startsWithDate
        }
        // In flat-1-hot.jpg, flat-1-hot is meant rather than flat-1.
        let longest = found.filter { one in
            !found.contains { $0.words.count > one.words.count && $0.words.overlaps(one.words) }
        }
        return longest.isEmpty ? nil : Set(longest.flatMap(\.meterIDs))
    }
}
