import Operations
import Platform
import ReadoutCore

enum EvidenceFolder {
    static func write(of ids: [RecordID], to folder: FilePath, from home: Home) throws {
        let (written, missing) = try home.billing.writeEvidence(of: ids, to: folder)
        for refusal in missing { Log.warning("\(refusal)") }
        Log.info("\(counted(written, "photo")) written to \(folder)")
    }
}
