import Platform
import ReadoutCore

extension MailServer {
    /// RFC 8314: mail is submitted on the first with STARTTLS, and on the second with TLS from the start.
    private static let submissionPort = 587
    private static let tlsPort = 465
    private static let plainPort = 25

    /// From the section `[mail]`.
    init(_ section: KeyReader) throws {
        let host = try section.required("host").parsed { text in
            guard Settings.Web.isAddress(text) || text.wholeMatch(of: /[A-Za-z0-9._-]{1,253}/) != nil else {
                throw Refusal(cause: "not-a-mail-host")
            }
            return text
        }
        let statedPort = try section["port"]?.integer(in: 1...65535)
        let encryption: Encryption =
            try section["encryption"]?.choice() ?? (statedPort == Self.tlsPort ? .tls : .startTLS)
        if encryption == .plain, !Settings.Web.isOwnMachine(host) {
            throw try section.required("encryption").refusal(cause: "unencrypted-mail")
        }
        let usualPorts: [Encryption: Int] = [.tls: Self.tlsPort, .plain: Self.plainPort]
        self.init(
            host: host, port: statedPort ?? usualPorts[encryption] ?? Self.submissionPort, encryption: encryption,
            sender: try section.required("from").parsed(MailAddress.init))
        password = try section["password"]?.string()
        username = try (password == nil ? section["username"] : section.required("username"))?.string()
        certificateAuthority = try section["ca_file"]?.string()
    }
}
