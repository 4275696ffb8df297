import FoundationEssentials
import ReadoutCore

/// An e-mail address that is safe to put into a header and an SMTP command.
public struct MailAddress: Equatable, Sendable, CustomStringConvertible {
    /// RFC 5321's limit.
    private static let longest = 254

    public let description: String

    public init(parsing text: String) throws {
        let plain = text.trimmed
        guard plain.count <= Self.longest, plain.allSatisfy(\.isASCII),
            plain.wholeMatch(of: /[A-Za-z0-9!#$%&'*+\/=?^_`{|}~.-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*/) != nil
        else { throw Refusal(cause: "not-an-email-address", ["text": text]) }
        description = plain
    }

    /// One or more, as people list them in a cell.
    public static func list(parsing text: String) throws -> [MailAddress] {
        let addresses = try text.split { ",;".contains($0) || $0.isNewline }.compactMap(\.nonBlank).map(Self.init)
        return addresses.isEmpty ? [try MailAddress(parsing: text)] : addresses
    }

    var domain: Substring { description.drop { $0 != "@" }.dropFirst() }
}

/// One e-mail in plain text, perhaps with a PDF.
public struct MailMessage: Sendable {
    /// With its frame, an encoded word of this many bytes keeps a header's line within RFC 2047's 76 characters.
    private static let bytesPerWord = 39
    private static let weekdays = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]
    private static let months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]

    public var senderName: String?
    public let recipients: [MailAddress]
    public let subject: String
    public let text: String
    /// Its name must be plain ASCII.
    public var pdf: (name: String, bytes: Data)?

    public init(to recipients: [MailAddress], subject: String, text: String) {
        self.recipients = recipients
        self.subject = subject
        self.text = text
    }

    func headers(from sender: MailAddress, at now: Instant) -> [String] {
        let time = Zone.utc.timestamp(now)
        let day = "\(Self.weekdays[time.date.weekday]), \(time.date.day) \(Self.months[time.date.month - 1])"
        let name = senderName.map { Self.encoded($0) + "\r\n " } ?? ""
        return [
            "Date: \(day) \(time.date.year) \(time.local.suffix(8)) +0000", "From: \(name)<\(sender)>",
            "To: " + recipients.map(\.description).joined(separator: ",\r\n "), "Subject: " + Self.encoded(subject),
            "Message-ID: <\(UUID().uuidString.lowercased())@\(sender.domain)>", "Auto-Submitted: auto-generated",
        ]
    }

    /// With the line ends that mail has.
    var body: Data {
        Data(text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).joined(separator: "\r\n").utf8)
    }

    /// Users' text is always encoded, so that none of it can pass for a header or an address.
    private static func encoded(_ text: String) -> String {
        var words: [[UInt8]] = [[]]
        for scalar in text.printable.unicodeScalars {
            let bytes = Array(String(scalar).utf8)
            if words[words.count - 1].count + bytes.count > bytesPerWord { words.append([]) }
            words[words.count - 1] += bytes
        }
        return words.map { "=?UTF-8?B?\(Data($0).base64EncodedString())?=" }.joined(separator: "\r\n ")
    }
}
