import Platform
import ReadoutCore
import Storage

/// How the daemon and its home are doing.
public struct ServiceStatus: Sendable, JSONConvertible {
    public let home: FilePath
    public let isRunning: Bool
    public let pid: Int?
    public let troubles: [String]
    public let backlog: Int
    public let records: Int
    public let flagged: Int
    public let failed: Int
    public let lastExport: Timestamp?
    /// When the newest photo came in.
    public let lastPhoto: Timestamp?
    public let textModels: FilePath?

    public var json: JSON {
        [
            "home": home.text, "running": isRunning, "pid": pid, "troubles": troubles, "backlog": backlog,
            "records": records, "flagged": flagged, "failed": failed, "last_export": lastExport,
            "text_models": textModels?.text, "last_photo": lastPhoto,
        ]
    }
}

/// Status, checks, backups and retention.
public struct UpkeepOperations: Area {
    let store: Store

    var failedFolder: FailedFolder { IntakeOperations(store: store).failedFolder }

    /// It works whether or not a daemon runs.
    public func status() throws -> ServiceStatus {
        let daemon = DaemonLock.holder(home: root)
        let files = Inbox(folder: settings.folders.inbox).scan().files
        let failed = failedFolder.count
        return try database.read { transaction in
            let kept = try transaction.keptFiles()
            return ServiceStatus(
                home: root, isRunning: daemon != nil, pid: daemon?.pid, troubles: daemon?.troubles ?? [],
                backlog: files.count { kept[$0.path] != $0.status.stamp },
                records: try transaction.recordCount(),
                flagged: try transaction.count(RecordQuery(statuses: [.flagged])), failed: failed,
                lastExport: try transaction.state(ExportOperations.lastExportKey).map(zone.timestamp),
                lastPhoto: try transaction.lastPhotoArrival().map(zone.timestamp),
                textModels: TextModels.folder(settings: settings))
        }
    }
}
