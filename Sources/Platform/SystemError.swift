import Glibc

/// A system call that failed, with what it was meant to do.
public struct SystemError: Error, CustomStringConvertible {
    public let code: Int32
    /// Such as "write /var/lib/readout/archive".
    public let action: String

    public init(code: Int32, action: String) {
        self.code = code
        self.action = action
    }

    public var cause: String { String(cString: strerror(code)) }
    public var description: String { "cannot \(action): \(cause)" }

    /// Makes a call that reports failure as -1, again if a signal interrupts it.
    @discardableResult
    public static func check<Result: SignedInteger>(
        _ action: @autoclosure () -> String, _ call: () -> Result
    ) throws -> Result {
        while true {
            let result = call()
            let code = errno
            if result != -1 { return result }
            if code != EINTR { throw SystemError(code: code, action: action()) }
        }
    }
}
