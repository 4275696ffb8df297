import CSystem
import Glibc
import ReadoutCore

/// One of the addresses that a host's name stands for.
public struct HostAddress: Hashable, Sendable {
    /// Numeric.
    public let text: String

    public var isVersion6: Bool { text.contains(":") }

    /// In the order in which the system would try them. Never empty.
    public static func all(of host: String) throws -> [HostAddress] {
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        var list: UnsafeMutablePointer<addrinfo>?
        let code = getaddrinfo(host, nil, &hints, &list)
        guard code == 0, let list else {
            let problem = String(cString: gai_strerror(code))
            let isLocal = host.lowercased().hasSuffix(".local")
            throw Refusal(cause: isLocal ? "unknown-host.local" : "unknown-host", ["host": host, "problem": problem])
        }
        defer { freeaddrinfo(list) }
        return sequence(first: list) { $0.pointee.ai_next }.map {
            HostAddress($0.pointee.ai_addr, length: $0.pointee.ai_addrlen)
        }.distinct
    }

    /// The first IPv4 address that is not loopback.
    public static var ofThisMachine: HostAddress? {
        var list: UnsafeMutablePointer<ifaddrs>?
        guard getifaddrs(&list) == 0, let list else { return nil }
        defer { freeifaddrs(list) }
        return sequence(first: list) { $0.pointee.ifa_next }.compactMap(\.pointee.ifa_addr).filter {
            $0.pointee.sa_family == AF_INET
        }
        .map { HostAddress($0, length: socklen_t(MemoryLayout<sockaddr_in>.size)) }.first { !$0.text.hasPrefix("127.") }
    }

    private init(_ address: UnsafePointer<sockaddr>?, length: socklen_t) {
        var characters = [CChar](repeating: 0, count: Int(NI_MAXHOST))
        getnameinfo(address, length, &characters, socklen_t(characters.count), nil, 0, NI_NUMERICHOST)
        text = FilePath(cString: characters).text
    }
}
