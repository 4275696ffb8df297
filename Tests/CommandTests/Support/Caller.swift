import FoundationEssentials
import Glibc
import Platform

/// A plain connection to a port of loopback, which says only what a test tells it to.
struct Caller {
    private let file = OpenFile(
        adopting: socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0), label: "a socket")

    init(port: Int) throws {
        var address = sockaddr_in()
        (address.sin_family, address.sin_port) = (sa_family_t(AF_INET), UInt16(port).bigEndian)
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        try SystemError.check("connect") {
            withUnsafeBytes(of: address) {
                connect(file.descriptor, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
            }
        }
    }

    func send(_ text: String) throws {
        try SystemError.check("send") { Glibc.send(file.descriptor, text, text.utf8.count, Int32(MSG_NOSIGNAL)) }
    }

    /// Empty once the other side has closed. Nil if nothing comes.
    func receive() -> String? {
        OpenFile.wait(for: [file], timeout: Process.patience)
        var buffer = [UInt8](repeating: 0, count: 1024)
        let count = recv(file.descriptor, &buffer, buffer.count, Int32(MSG_DONTWAIT))
        return count < 0 ? nil : String(decoding: buffer.prefix(count), as: UTF8.self)
    }
}
