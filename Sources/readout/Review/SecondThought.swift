import Operations
import ReadoutCore

extension Invocation {
    /// On a terminal, asks before one value puts many trusted readings in doubt.
    func confirmIfFarReaching(_ action: ReviewAction, on ids: [RecordID], in home: Home) throws {
        guard Question.canBeAsked else { return }
        let contradicted = try home.review.recordsContradicted(by: action, on: ids, by: author)
        guard contradicted.count > RecordView.fewNeighbours else { return }
        try Output.line("\(CorrectionWarning.contradicts(contradicted))", .yellow)
        try Question.confirm("Save it anyway?")
    }
}
