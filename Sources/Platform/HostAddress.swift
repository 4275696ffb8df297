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
            let advice =
                host.lowercased().hasSuffix(".local")
                ? "names that end in .local need mDNS: run `sudo apt install libnss-mdns` and restart readout, or give"
                : "check the name, or give"
            let cause = String(cString: gai_strerror(code))
            throw Refusal("cannot find the host \(host.quoted) (\(cause)); \(advice) its numeric address")
        }
        defer { freeaddrinfo(list) }
        return sequence(first: list) { $0.pointee.ai_next }.map { HostAddress($0.pointee) }.distinct
    }

    private init(_ entry: addrinfo) {
        var characters = [CChar](repeating: 0, count: Int(NI_MAXHOST))
        getnameinfo(entry.ai_addr, entry.ai_addrlen, &characters, socklen_t(characters.count), nil, 0, NI_NUMERICHOST)
        text = FilePath(cString: characters).text
    }
}
