import FoundationEssentials
import Glibc
import Platform
import ReadoutCore
import Seeded

/// A program that a test has started. It is killed with this object.
final class Process {
    /// Only a test that is failing anyway waits this long.
    static let patience = Duration.seconds(600)

    let pid: pid_t
    private let output = try? OpenFile.inMemory(Data())
    private let errors: OpenFile
    private var received = Data()
    private var heard = 0
    private var status: Int32?

    /// With a `terminal`, all three standard streams are that device.
    init(
        _ command: [FilePath], environment: [String: String] = [:], input: String = "", folder: FilePath = "/",
        terminal: FilePath? = nil
    ) throws {
        var ends: [Int32] = [0, 0]
        try SystemError.check("make a pipe") {
            socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends)
        }
        errors = OpenFile(adopting: ends[0], label: "a pipe")
        let device = try terminal.map { try OpenFile($0, flags: O_RDWR) }
        let streams = [try OpenFile.inMemory(Data(input.utf8)), output, OpenFile(adopting: ends[1], label: "a pipe")]
            .map { device ?? $0 }
        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        for (number, file) in streams.enumerated() {
            posix_spawn_file_actions_adddup2(&actions, file?.descriptor ?? -1, Int32(number))
        }
        // The threads that run tests block every signal.
        var (attributes, none) = (posix_spawnattr_t(), sigset_t())
        posix_spawnattr_init(&attributes)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))
        let variables = ["PATH": "/usr/sbin:/usr/bin", "TZ": "UTC"].merging(environment) { $1 }.map {
            FilePath("\($0)=\($1)")
        }
        let arguments = (["/usr/bin/env", "-C", folder] + variables + command).map { $0.withCString { strdup($0) } }
        defer {
            posix_spawn_file_actions_destroy(&actions)
            for argument in arguments { free(argument) }
        }
        var child: pid_t = 0
        let code = withExtendedLifetime(streams) {
            posix_spawn(&child, "/usr/bin/env", &actions, &attributes, arguments + [nil], [nil])
        }
        guard code == 0 else { throw SystemError(code: code, action: "run \(command)") }
        pid = child
    }

    deinit {
        guard status == nil else { return }
        kill(pid, SIGKILL)
        waitpid(pid, nil, 0)
    }

    /// Standard error so far.
    var log: String {
        while receive(waiting: false) == true {}
        return String(decoding: received, as: UTF8.self)
    }

    func send(_ signal: Int32) { kill(pid, signal) }

    /// Waits for a line with this text that comes after the one last waited for.
    @discardableResult
    func expect(_ text: String) throws -> String {
        let deadline = ContinuousClock.now + Self.patience
        while true {
            while let end = received[heard...].firstIndex(of: 10) {
                let line = String(decoding: received[heard..<end], as: UTF8.self)
                heard = end + 1
                if line.contains(text) { return line }
            }
            guard .now < deadline, receive(waiting: true) != nil else {
                throw Mishap("never logged \(text.quoted):\n\(log)")
            }
        }
    }

    func finish() throws -> Outcome {
        var deadline = ContinuousClock.now + Self.patience
        while let hasProgressed = receive(waiting: true) {
            if hasProgressed { deadline = .now + Self.patience }
            guard .now < deadline else { throw Mishap("the program does not end:\n\(log)") }
        }
        var raw: Int32 = 0
        waitpid(pid, &raw, 0)
        status = raw
        lseek(output?.descriptor ?? -1, 0, SEEK_SET)
        let text = String(decoding: try output?.read(upTo: .max) ?? Data(), as: UTF8.self)
        return Outcome(status: Int(raw & 0x7f == 0 ? raw >> 8 : 128 + raw & 0x7f), output: text, errors: log)
    }

    @discardableResult
    func stop(with signal: Int32 = SIGTERM) throws -> Outcome {
        send(signal)
        return try finish()
    }

    /// Whether anything came. Nil once the stream has ended.
    private func receive(waiting: Bool) -> Bool? {
        if waiting { OpenFile.wait(for: [errors], timeout: .seconds(1)) }
        var buffer = [UInt8](repeating: 0, count: 65536)
        let count = recv(errors.descriptor, &buffer, buffer.count, Int32(MSG_DONTWAIT))
        received += buffer.prefix(max(count, 0))
        return count == 0 ? nil : count > 0
    }
}

struct Outcome {
    let status: Int
    let output: String
    let errors: String

    /// The output of a program that must have succeeded.
    @discardableResult
    func success() throws -> String {
        guard status == 0 else { throw Mishap("exit status \(status):\n\(errors)\(output)") }
        return output
    }
}

/// Runs a helper program that must succeed.
@discardableResult
func tool(_ command: FilePath..., input: String = "") throws -> String {
    try Process(command, input: input).finish().success()
}

/// For states that announce themselves by no event.
func eventually(_ what: String, _ condition: () throws -> Bool) throws {
    let deadline = ContinuousClock.now + Process.patience
    while try !condition() {
        guard .now < deadline else { throw Mishap("it never happened that \(what)") }
        usleep(20000)
    }
}
