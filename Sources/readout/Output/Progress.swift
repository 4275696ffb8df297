import Platform

/// Shows on a terminal how far long work has come, and how long the rest will take.
final class Progress {
    private let activity: String
    private let start = ContinuousClock.now

    init(_ activity: String) { self.activity = activity }

    deinit { Log.showProgress(nil) }

    func show(done: Int, of total: Int) {
        let elapsed = (.now - start) / .seconds(1)
        guard Terminal.showsProgress, elapsed > 0.5, done < total else { return Log.showProgress(nil) }
        let left = Int((elapsed * Double(total - done) / Double(max(done, 1))).rounded(.up))
        let time =
            left < 100 ? "\(left) s" : left < 6000 ? "\(left / 60) min" : "\(left / 3600) h \(left / 60 % 60) min"
        Log.showProgress("\(activity): \(done) of \(total)" + (done > 0 ? ", about \(time) left" : ""))
    }
}
