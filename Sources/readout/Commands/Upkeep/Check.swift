import Operations
import ReadoutCore

extension Command {
    static let check = Command(
        name: "check", summary: "Check the database and the archived photos for damage", examples: ["check"]
    ) { invocation in
        let survey = try Home(inspecting: invocation.homeFolder()).upkeep.check(progress: Progress("checking").show)
        try survey.report(success: "The database and \(counted(survey.photos, "photo")) are sound.")
    }
}

extension ArchiveSurvey {
    func report(success: String) throws {
        for repair in repairs { try Output.line(repair) }
        let problems = databaseProblems + photoProblems
        guard !problems.isEmpty else { return try Output.line(success) }
        for problem in problems { try Output.line(problem, .red) }
        var advice = [Phrase(cause: "problems-found", ["count": problems.count])]
        if !databaseProblems.isEmpty { advice.append(Phrase("hint.restore-database")) }
        if !photoProblems.isEmpty { advice.append(Phrase("hint.restore-photo")) }
        throw Refusal(Phrase(series: advice))
    }
}
