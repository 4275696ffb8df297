import FoundationEssentials
import Glibc
import ReadoutCore
import Synchronization

/// Runs other programs, never through a shell.
public enum ChildProcess {
    /// Those that `run` waits for. Each leads a process group.
    private static let running = Mutex<Set<pid_t>>([])

    /// Gives the program `input`, sends its output to standard error, and kills it and its children after `timeout`.
    /// It gets `zone` as its `TZ`, unless that is the system's anyway.
    public static func run(_ command: [String], input: Data, zone: Zone, timeout: Duration) throws {
        let child = try spawn(command, input: OpenFile.inMemory(input), zone: zone)
        running.withLock { _ = $0.insert(child) }
        defer { running.withLock { _ = $0.remove(child) } }
        let deadline = ContinuousClock.now + timeout
        var status: Int32 = 0
        while waitpid(child, &status, WNOHANG) == 0 {
            guard ContinuousClock.now < deadline else {
                kill(-child, SIGKILL)
                waitpid(child, &status, 0)
                throw Refusal(
                    cause: "program-timed-out", ["program": command[0], "seconds": Int(timeout.components.seconds)])
            }
            usleep(5000)
        }
        try check(status, of: command)
    }

    /// Ends this process and the programs that it runs. No call of `run` returns meanwhile, so none counts as done.
    static func exitKillingAll(status: Int32) {
        running.withLock { children in
            for child in children { kill(-child, SIGKILL) }
            _exit(status)
        }
    }

    /// Lends the terminal to the program until it ends.
    public static func runInForeground(_ command: [String]) throws {
        let child = try spawn(command, input: nil, zone: .system)
        var status: Int32 = 0
        try SystemError.check("wait for \(command[0])") { waitpid(child, &status, 0) }
        try check(status, of: command)
    }

    private static func check(_ status: Int32, of command: [String]) throws {
        guard status != 0 else { return }
        let signal = Int(status & 0x7f)
        guard signal == 0 else {
            throw Refusal(cause: "program-was-killed", ["program": command[0], "signal": signal])
        }
        throw Refusal(cause: "program-failed", ["program": command[0], "status": Int(status >> 8)])
    }

    /// This process's variables as `NAME=value`, in bytes since they need not be UTF-8.
    private static func environment(in zone: Zone) -> [FilePath] {
        var variables: [FilePath] = []
        while let variable = environ[variables.count] { variables.append(FilePath(cString: variable)) }
        guard zone != .system else { return variables }
        return variables.filter { !$0.bytes.starts(with: "TZ=".utf8) } + [FilePath("TZ=" + zone.name)]
    }

    private static func spawn(_ command: [String], input: OpenFile?, zone: Zone) throws -> pid_t {
        var (actions, attributes) = (posix_spawn_file_actions_t(), posix_spawnattr_t())
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        let arguments = command.map { strdup($0) }
        let variables = environment(in: zone).map { $0.withCString { strdup($0) } }
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            for text in arguments + variables { free(text) }
        }
        if let input {
            posix_spawn_file_actions_adddup2(&actions, input.descriptor, STDIN_FILENO)
            posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO)
        }
        // The daemon blocks and ignores signals, and a child would inherit that.
        var (none, all) = (sigset_t(), sigset_t())
        sigemptyset(&none)
        sigfillset(&all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        let flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | (input == nil ? 0 : POSIX_SPAWN_SETPGROUP)
        posix_spawnattr_setflags(&attributes, Int16(flags))
        var child: pid_t = 0
        let code = withExtendedLifetime(input) {
            posix_spawnp(&child, command[0], &actions, &attributes, arguments + [nil], variables + [nil])
        }
        guard code == 0 else { throw SystemError(code: code, action: "run \(command[0].printable)") }
        return child
    }
}
