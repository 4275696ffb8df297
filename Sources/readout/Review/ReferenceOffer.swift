import Operations
import ReadoutCore

/// Offers to make a confirmed photo a further reference of its template.
struct ReferenceOffer {
    let record: Record
    let desk: ReviewDesk

    /// What came of it. Nil if the person declined.
    func make() throws -> String? {
        let card = try ReviewCard(record, chosenField: nil, home: desk.home)
        let question =
            "This photo was hard to line up. If the frames sit on the fields, it can become a further reference of "
            + "\(record.template?.name ?? ""), so that photos like it are read without doubt."
        let isWanted = try desk.confirm([question], yes: "add it", no: "leave the template") {
            var screen = Screen()
            screen.add(card.heading)
            card.addPicture(to: &screen, whole: true)
            return screen
        }
        guard isWanted else { return nil }
        try report("Checking that the photo reads right…")
        let template = try desk.home.addReference(from: record.id, by: .currentUser())
        let settled = try readAgain(desk.home.recordIDsToReadAgain(after: template))
        return "\(template.name) now has \(template.current.template.references.count) references"
            + (settled == 0 ? "" : ", which settled \(counted(settled, "more record"))")
    }

    /// Returns how many are no longer flagged.
    private func readAgain(_ ids: [Int]) throws -> Int {
        let reader = try PhotoReader(home: desk.home)
        var settled = 0
        for (index, id) in ids.enumerated() {
            try report("Reading flagged photos again: \(index + 1) of \(ids.count). Any key stops.")
            if desk.keyboard.hasInput {
                _ = try desk.keyboard.key()
                break
            }
            // A photo that cannot be read again stays flagged, and is asked about in its turn.
            guard let result = try? desk.home.reprocess(id, reader: reader, applying: true) else { continue }
            if result.obstacle == nil, result.after.status.isTrusted { settled += 1 }
        }
        return settled
    }

    private func report(_ progress: String) throws {
        var screen = Screen()
        screen.add(progress, .dim)
        try screen.show(with: desk.painter)
    }
}
