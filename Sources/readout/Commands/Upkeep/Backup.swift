import Operations
import Platform
import ReadoutCore

extension Command {
    static let backup = Command(
        name: "backup", operands: "DIR", summary: "Back up the data, even while the service runs",
        details: """
            You can open the copy with --home DIR. A later backup into the same folder copies only the photos that \
            are new, or damaged in the copy. It is refused if the copy holds records that the original lacks, so that \
            they are not lost.
            """,
        examples: ["backup /mnt/usb/readout", "check --home /mnt/usb/readout"]
    ) { invocation in
        let survey = try invocation.home().upkeep.backUp(to: invocation.paths[0], progress: Progress("copying").show)
        try survey.report(
            success: "Backed up the database and \(counted(survey.photos, "photo")) to \(invocation.paths[0].text).")
    }
}
