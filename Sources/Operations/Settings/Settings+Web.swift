import Glibc
import Platform
import ReadoutCore

extension Settings {
    /// The section `[web]`.
    public struct Web: Sendable {
        /// Numeric, and without brackets.
        public let address: String
        /// 0 takes any free one.
        public let port: Int
        /// The names under which the page is reached, in lower case.
        public let hosts: [String]
        public let idleSeconds: Int
        private let statedLink: String?

        public var isLoopback: Bool { Self.isOwnMachine(address) }
        /// Its link works on another machine.
        public var isOpenToOthers: Bool {
            let host = link.firstMatch(of: /:\/\/(?:\[([^\]]*)\]|([^:\/]*))/).flatMap { $0.1 ?? $0.2 }
            return host.map { !Self.isOwnMachine(String($0)) && !["0.0.0.0", "::"].contains($0) } ?? false
        }

        /// Nil unless the section says where to listen.
        init?(_ section: KeyReader) throws {
            idleSeconds = try section["idle_seconds"]?.integer(in: 1...3600) ?? 30
            hosts = try (section["hosts"]?.list(count: 0...100) ?? []).map { entry in
                let name = try entry.string().lowercased()
                guard Self.isAddress(name) || name.wholeMatch(of: /[a-z0-9._-]+/) != nil else {
                    throw entry.refusal(cause: "not-a-web-host")
                }
                return name
            }
            statedLink = try section["link"]?.parsed { text in
                guard text.wholeMatch(of: /https?:\/\/[^\s#?]{1,200}/) != nil else {
                    throw Refusal(cause: "not-a-page-address")
                }
                return text
            }
            guard let listen = section["listen"] else { return nil }
            let match = try listen.string().wholeMatch(of: /(?:(?:\[(.+)\]|([^:]+)):)?([0-9]{1,5})/)
            let host = (match?.1 ?? match?.2).map(String.init) ?? "localhost"
            address = host == "localhost" ? "127.0.0.1" : host
            guard let port = match.flatMap({ Int($0.3) }), port <= 65535, Self.isAddress(address) else {
                throw listen.refusal(cause: "not-a-listening-address")
            }
            self.port = port
        }

        /// Where a phone would open the page. A name that is served on loopback belongs to a proxy with HTTPS.
        public var link: String {
            if let statedLink { return statedLink }
            if let host = hosts.first, !Self.isAddress(host) {
                return isLoopback ? "https://\(host)/" : "http://\(host):\(port)/"
            }
            guard ["0.0.0.0", "::"].contains(address), let own = HostAddress.ofThisMachine else {
                return "http://\(authority(port: port))/"
            }
            return "http://\(own.text):\(port)/"
        }

        /// Whether it is an IP address rather than a name.
        public static func isAddress(_ text: String) -> Bool {
            var ignored = in6_addr()
            return inet_pton(AF_INET, text, &ignored) == 1 || inet_pton(AF_INET6, text, &ignored) == 1
        }

        static func isOwnMachine(_ host: String) -> Bool {
            host == "localhost" || host == "::1" || host.hasPrefix("127.") && isAddress(host)
        }

        /// The address and the port, as a URL has them.
        public func authority(port: Int) -> String { (address.contains(":") ? "[\(address)]" : address) + ":\(port)" }
    }
}
