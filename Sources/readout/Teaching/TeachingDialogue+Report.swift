import Operations
import Platform
import ReadoutCore
import Recognition

extension TeachingDialogue {
    /// Shows what the saved template reads in the photo, and the keys that were proposed for it.
    func report(_ stored: StoredTemplate, proof: PhotoReading) throws {
        let template = stored.current.template
        let picture = try draw(builder.kept.map { ($0.placement.frame(seenAt: $0.region), $0.field.name) })
        let rows = proof.fields.compactMap { reading -> [Table.Cell]? in
            guard let field = template.field(named: reading.name) else { return nil }
            let keys = Self.proposals(for: field, at: template.references[0].placements[field.name])
            return [
                .init(field.name), .init(reading.value, .bold), .init(field.unit), .init(reading.percentage),
                .init(field.kind.rawValue), .init(keys),
            ]
        }
        try Table.print(["FIELD", "READS", "UNIT", "SURE", "KIND", "KEYS"], numeric: ["SURE"], rows: rows)
        builder.warnings(about: proof).forEach(Log.warning)
        if builder.isMirrored { Log.info("The photo is a mirror image, so the template has mirrored=true.") }
        try Output.line("Saved the \(stored.summary)")
        try Output.line("Its fields are outlined in \(picture)")
    }

    private static func proposals(for field: Field, at placement: Placement?) -> String {
        var keys = [
            field.digits.map { "digits=\($0)" }, field.decimals.map { "decimals=\($0)" },
            field.notation.map { "notation=\($0.rawValue)" }, field.pattern.map { "pattern=\($0)" },
            field.cumulative ? "cumulative=true (it only counts up)" : nil,
            field.identifies ? "identifies=true (it is the serial)" : nil,
        ]
        keys += field.when.sorted { $0.key < $1.key }.map { "when=\($0.key)=\($0.value)" }
        if let count = placement?.dialCount, count > 0 { keys.append("(\(counted(count, "dial")))") }
        if case .gauge(_, let marks) = placement, let first = marks.first, let last = marks.last {
            keys.append("(a scale from \(first.value.json.text) to \(last.value.json.text))")
        }
        return keys.compactMap { $0 }.joined(separator: " ")
    }
}
