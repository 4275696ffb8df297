import CSystem
import Glibc
import ReadoutCore

/// This process and its surroundings.
public enum ThisProcess {
    public static var now: Instant { Instant(secondsSince1970: time(nil)) }
    public static var id: Int { Int(getpid()) }
    public static var processorCount: Int { max(1, Int(system_usable_processors())) }

    public static var arguments: [FilePath] {
        (0..<Int(CommandLine.argc)).compactMap { CommandLine.unsafeArgv[$0].map { FilePath(cString: $0) } }
    }

    /// Nil if it is unset or empty.
    public static func variable(_ name: String) -> FilePath? {
        getenv(name).map { FilePath(cString: $0) }.flatMap { $0.bytes.isEmpty ? nil : $0 }
    }

    /// The person at the keyboard, even behind sudo.
    public static var userName: String {
        variable("SUDO_USER")?.text ?? getpwuid(getuid()).map { String(cString: $0.pointee.pw_name) } ?? "\(getuid())"
    }

    public static var userFolder: FilePath? {
        variable("HOME") ?? getpwuid(getuid()).map { FilePath(cString: $0.pointee.pw_dir) }
    }

    /// Each of malloc's arenas keeps the most memory that its threads ever used, and work wanders among threads. Two
    /// workers share one without slowing down. Only a call before the first threads start counts.
    public static func shareMemory(amongWorkers count: Int) { system_limit_arenas(Int32((count + 1) / 2)) }

    /// Dispatch's threads block SIGABRT. Since glibc 2.41, an abort on such a thread passes over the signal's handler.
    public static func letThisThreadHandleAborts() {
        var signals = sigset_t()
        sigaddset(&signals, SIGABRT)
        pthread_sigmask(SIG_UNBLOCK, &signals, nil)
    }

    /// From now on, what this process creates is open to its group, and to nobody else.
    public static func shareNewFilesWithGroup() { umask(0o007) }

    /// Starts this program again in the same process, which ends all its threads.
    public static func restart() -> Never {
        _ = ("/proc/self/exe" as FilePath).resolved.withCString { execv($0, CommandLine.unsafeArgv) }
        _exit(1)
    }
}
