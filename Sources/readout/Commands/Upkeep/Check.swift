import Operations
import ReadoutCore

extension Command {
    static let check = Command(
        name: "check", summary: "Verify the database and the hash of every archived photo", examples: ["check"]
    ) { invocation in
        let survey = try invocation.home().check(progress: Progress("checking").show)
        try survey.report(success: "The database and \(counted(survey.photos, "photo")) are sound.")
    }
}

extension ArchiveSurvey {
    func report(success: String) throws {
        guard !problems.isEmpty else { return try Output.line(success) }
        for problem in problems { try Output.line(problem, .red) }
        throw Refusal(
            "\(counted(problems.count, "problem")) found; a copy of a photo, dropped into the inbox, restores it")
    }
}
