import Platform
import ReadoutCore

/// Whether the service runs, and can reach its folders.
extension Doctor {
    private static let serviceUser = "readout"
    private static let unitFolders: [FilePath] = [
        "/etc/systemd/system", "/usr/local/lib/systemd/system", "/lib/systemd/system",
    ]
    private static let mostUnitBytes = 64_000

    private var isServiceHome: Bool { root.resolved == HomeFolder.serviceRoot.resolved }

    func service() -> Finding {
        guard let daemon = DaemonLock.holder(home: root) else {
            let remedy =
                isServiceHome
                ? "run `sudo systemctl enable --now readout`; `journalctl -u readout` tells why it stopped"
                : "run `readout watch`, or `readout watch --once` after each round"
            return Finding(
                "service", isServiceHome ? .problem : .warning, "it is not running, so no photo is read", remedy: remedy
            )
        }
        guard daemon.troubles.isEmpty else {
            return Finding(
                "service", .problem, daemon.troubles.joined(separator: "; "),
                remedy: "mend that; it then goes on by itself")
        }
        return Finding("service", .ok, "it is running")
    }

    func folders() -> [Finding] {
        let all = settings.folders
        let problems = [all.inbox, all.archive, all.failed, all.exports].flatMap { [sandbox(of: $0), access(to: $0)] }
        let inboxFolders = ((try? all.inbox.entries()) ?? []).map { all.inbox / $0 }.filter {
            (try? $0.status())?.isFolder == true
        }
        let found = (problems + inboxFolders.map(access)).compactMap { $0 }
        return found.isEmpty ? [Finding("folders", .ok, "all can be written to")] : found
    }

    private func access(to folder: FilePath) -> Finding? {
        guard let status = try? folder.status() else {
            guard !folder.parent.isWritableFolder else { return nil }
            return Finding(
                "folders", .problem, "\(folder) is missing, and cannot be made", remedy: "create it, or mount its disk")
        }
        guard status.isFolder else {
            return Finding("folders", .problem, "\(folder) is no folder", remedy: "move that file away")
        }
        let isShutToService = isServiceHome && status.isWritable(byUser: Self.serviceUser) == false
        guard isShutToService || !folder.isWritableFolder else { return nil }
        let group = (try? root.status())?.groupName ?? Self.serviceUser
        return Finding(
            "folders", .problem, "\(isShutToService ? "the service" : "you") cannot write to \(folder)",
            remedy:
                "give it to the group \(group) with `sudo chgrp -R \(group)`, and open it with `sudo chmod -R g+rwX`")
    }

    private func sandbox(of folder: FilePath) -> Finding? {
        guard isServiceHome, !([root] + Self.writablePaths()).contains(where: { folder.resolved.isInside($0.resolved) })
        else { return nil }
        return Finding(
            "folders", .problem, "\(folder) is outside the service's sandbox",
            remedy:
                "run `sudo systemctl edit readout`, and add the lines [Service] and ReadWritePaths=\(folder.resolved)")
    }

    /// Those that the unit, or an addition to it, lets the service write to.
    private static func writablePaths() -> [FilePath] {
        let files = unitFolders.flatMap { folder in
            let additions = folder / "readout.service.d"
            return [folder / "readout.service"] + ((try? additions.entries()) ?? []).map { additions / $0 }
        }
        let lines = files.compactMap { try? String(file: $0.read(limit: mostUnitBytes)) }.flatMap {
            $0.split(separator: "\n")
        }
        let lists = lines.compactMap { $0.wholeMatch(of: /\s*ReadWritePaths\s*=(.*)/)?.1 }
        return lists.flatMap { $0.matches(of: /"[-+]*([^"]+)"|[-+]*(\S+)/) }.compactMap { $0.1 ?? $0.2 }.map {
            FilePath(String($0))
        }
    }
}
