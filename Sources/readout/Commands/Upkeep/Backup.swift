import Operations
import Platform
import ReadoutCore

extension Command {
    static let backup = Command(
        name: "backup", operands: "DIR", summary: "Make a consistent copy, even while the daemon runs",
        details: """
            The copy is a home of its own. A later backup into the same folder copies only the photos that are new or \
            damaged there. It is refused if the copy holds records that this home lacks.
            """,
        examples: ["backup /mnt/usb/readout", "check --home /mnt/usb/readout"]
    ) { invocation in
        let survey = try invocation.home().upkeep.backUp(to: invocation.paths[0], progress: Progress("copying").show)
        try survey.report(
            success: "Backed up the database and \(counted(survey.photos, "photo")) to \(invocation.paths[0].text).")
    }
}
