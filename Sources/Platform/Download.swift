import CDownload
import FoundationEssentials
import ReadoutCore

/// Fetching a file through libcurl.
public final class Download {
    private var received = Data()
    private let limit: Int

    private init(limit: Int) { self.limit = limit }

    /// Fails as soon as more than `limit` bytes have come.
    public static func bytes(at url: String, limit: Int) throws -> Data {
        let state = Download(limit: limit)
        var message = [CChar](repeating: 0, count: Int(download_message_size))
        let receive: download_receiver = { bytes, _, count, context in
            guard let bytes, let context else { return 0 }
            let state = Unmanaged<Download>.fromOpaque(context).takeUnretainedValue()
            state.received.append(Data(bytes: bytes, count: count))
            return state.received.count > state.limit ? 0 : count
        }
        guard download(url, receive, Unmanaged.passUnretained(state).toOpaque(), &message) else {
            let cause = state.received.count > limit ? "it is too large" : FilePath(cString: message).text
            throw Refusal(cause: "cannot-download", ["url": url, "problem": cause])
        }
        return state.received
    }
}
