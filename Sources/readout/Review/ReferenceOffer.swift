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
        let (template, settled) = try desk.home.review.addReference(
            from: record.id, by: .currentUser(), examine: PhotoReader(home: desk.home).examine, shouldGoOn: shouldGoOn)
        return "\(template.name) now has \(template.current.template.references.count) references"
            + (settled == 0 ? "" : ", which settled \(counted(settled, "more record"))")
    }

    private func shouldGoOn(done: Int, total: Int) throws -> Bool {
        try report("Reading flagged photos again: \(done + 1) of \(total). Any key stops.")
        guard desk.keyboard.hasInput else { return true }
        _ = try desk.keyboard.key()
        return false
    }

    private func report(_ progress: String) throws {
        var screen = Screen()
        screen.add(progress, .dim)
        try screen.show(with: desk.painter)
    }
}
