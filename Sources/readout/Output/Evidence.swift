import Operations
import Platform
import ReadoutCore

enum Evidence {
    static func write(of ids: [Int], to folder: FilePath, from home: Home) throws {
        let (written, missing) = try home.writeEvidence(of: ids, to: folder)
        for refusal in missing { Log.warning("\(refusal)") }
        Log.info("\(counted(written, "photo")) written to \(folder)")
    }
}
