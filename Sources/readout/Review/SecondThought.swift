import Operations

extension Invocation {
    /// On a terminal, asks before one value puts many trusted readings in doubt.
    func confirmIfFarReaching(_ ruling: Ruling, on ids: [Int], in home: Home) throws {
        guard Question.canBeAsked else { return }
        let contradicted = try home.recordsContradicted(by: ruling, on: ids, by: author)
        guard contradicted.count > RecordView.fewNeighbours else { return }
        try Output.line("\(Objection.contradicts(contradicted))", .yellow)
        try Question.confirm("Save it anyway?")
    }
}
