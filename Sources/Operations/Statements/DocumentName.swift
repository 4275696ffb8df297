import FoundationEssentials
import Platform
import ReadoutCore

/// The names of the files that go to tenants and accountants.
public enum DocumentName {
    private static let longestSubject = 48

    /// A subject that had to be changed gets a mark of its own, so that two accounts never share a file.
    public static func make(_ subject: String, period: Range<CivilDate>, ending: String) -> String {
        let plain = subject.unicodeScalars.prefix(longestSubject).map {
            $0.properties.isAlphabetic || "0123456789 ,.&-_".unicodeScalars.contains($0) ? $0 : "-"
        }
        var stem = String(String.UnicodeScalarView(plain.drop { ".- ".unicodeScalars.contains($0) }))
        if stem != subject { stem += "~" + Data(Account.key(subject).utf8).sha256.prefix(8) }
        return "\(stem)_\(period.lowerBound)_\(period.lastDay).\(ending)"
    }
}
