import ReadoutCore
import Storage

extension Transaction {
    /// The facts of one record for each listed meter that a new photo shows, the one that it was handed in for first.
    /// Unless two or more are told beyond doubt, that is the photo as a whole.
    func dividedAmongMeters(_ whole: RecordFacts) throws -> [RecordFacts] {
        var told: [(facts: RecordFacts, meter: Meter)] = []
        for reading in whole.reading?.parts ?? [] {
            var facts = whole
            facts.reading = reading
            facts.photoOwnerID = .unsaved
            // A typed value is that of the meter that the photo was sent for.
            facts.sender?.typedValue = nil
            // One label names only one of the meters.
            if reading.labels.count == 1 { facts.reading?.labels = [] }
            let record = try provisionalRecord(facts)
            guard let meter = record.meter, record.deviceType != nil, record.identity.flag == nil,
                whole.sender?.account.map(record.belongs) ?? true
            else { continue }
            told.append((facts, meter))
        }
        guard told.count > 1, Set(told.map(\.meter.id)).count == told.count else { return [whole] }
        for (index, part) in told.enumerated() {
            var first = part.facts
            first.photoOwnerID = nil
            first.sender = whole.sender
            first.reading?.labels = whole.reading?.labels ?? []
            guard try provisionalRecord(first).meter?.id == part.meter.id else { continue }
            return [first] + told.indices.filter { $0 != index }.map { told[$0].facts }
        }
        return [whole]
    }
}
