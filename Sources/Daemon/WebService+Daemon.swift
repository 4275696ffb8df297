import Operations
import Platform
import ReadoutCore
import Web

extension WebService {
    private static let activity = "serving the page"

    /// Nil if the page is off or its port cannot be had, which is no reason to stop reading photos.
    static func start(reader: PhotoReader, context: Daemon.Context) -> WebService? {
        guard context.mode == .untilStopped, let settings = reader.home.settings.web else {
            context.troubles.clear(activity)
            return nil
        }
        let service = context.troubles.attempt(activity) {
            try WebService(home: reader.home, settings: settings) { [suspects = context.suspects] bytes, sha256 in
                do {
                    return try suspects.examiner(reader)(bytes, sha256)
                } catch let conviction as Suspects.Conviction {
                    throw UnusablePhoto(phrase: conviction.phrase)
                }
            }
        }
        if let service { Log.notice("the page is at \(service.address)") }
        return service
    }
}
