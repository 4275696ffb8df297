import ReadoutCore
import Storage

/// Works out the format of a device with no template from its records: from those that people have vouched for, and
/// from its first trusted photo. It is derived afresh each time, so a rejected or corrected photo takes its say back.
struct FormatLearning {
    /// How many of the newest reviewed photos have a say, and among how many of the oldest a trusted one is sought.
    private static let (confirmedPhotos, firstPhotos) = (5, 20)
    /// How many of the newest show how its dials turn: five hours of a camera's frames.
    private static let photosOfDials = 60

    let transaction: Transaction
    let meter: Meter
    let device: Device

    func format() throws -> CounterFormat {
        var evidence = FormatEvidence(stated: device.statedFormat)
        for record in try transaction.newest(Self.confirmedPhotos, of: photos([.reviewed])) {
            guard let counter = record.foundCounter, let field = record.fields.first, field.isSettled,
                let value = field.number
            else { continue }
            evidence.add(counter, confirmedAs: value)
        }
        // A camera's first photos may all be poor.
        let oldest = try [[.accepted, .flagged, .reviewed], [.accepted]].flatMap {
            try transaction.records(photos($0), limit: Self.firstPhotos)
        }
        for record in oldest {
            guard let counter = record.foundCounter, record.ownFlags.isEmpty, record.fields.first?.isSettled == false,
                counter.unit.flatMap({ device.mayCount(in: $0, medium: meter.medium) }) ?? true
            else { continue }
            evidence.add(counter, after: try givenValue(before: record))
        }
        var format = evidence.format
        // Once it is known it stays, since a camera's latest frames may all show a meter at rest.
        format.dials =
            try device.learntFormat.dials ?? wayOfDials(hasAny: oldest.contains { $0.foundCounter?.dials != nil })
        return format
    }

    /// `hasAny` says whether some photo that is loaded already shows dials. Most meters have none.
    private func wayOfDials(hasAny: Bool) throws -> FoundDials.Way? {
        let all = photos([.accepted, .flagged, .reviewed])
        guard try hasAny || transaction.newest(1, of: all).first?.foundCounter?.dials != nil else { return nil }
        let latest = try transaction.newest(Self.photosOfDials, of: all).reversed().filter(\.ownFlags.isEmpty)
        return DialEvidence.way(in: latest.map { ($0.time.instant, $0.foundCounter?.dials ?? []) })
    }

    /// The time in which the device was in place.
    private var service: Range<Instant> {
        let start = device.installedAt ?? .distantPast
        return start..<(meter.devices.compactMap(\.installedAt).first { $0 > start } ?? .distantFuture)
    }

    private func photos(_ statuses: [Record.Status]) -> RecordQuery {
        var query = RecordQuery(statuses: statuses, meterID: meter.id, period: service)
        query.origin = .photo
        return query
    }

    /// The last trusted value that a person gave. One that the machine read may have its point where the format put it.
    private func givenValue(before record: Record) throws -> ExactDecimal? {
        let earlier = RecordQuery(
            statuses: [.accepted, .reviewed], meterID: meter.id, period: service.lowerBound..<record.time.instant + 1)
        let given = try transaction.newest(Self.firstPhotos, of: earlier).first {
            $0.device?.id == device.id && ($0.facts.photo == nil || $0.fields.first?.isSettled == true)
        }
        return given?.fields.first?.number
    }
}

extension Record {
    fileprivate var foundCounter: FoundCounter? { facts.reading?.result.found?.counter }
}
