import Dispatch
import Synchronization

extension Array where Element: Sendable {
    /// Does `work` on up to `width` threads, and hands the results to `take` in the order of the elements.
    public func forEachInParallel<Value: Sendable>(
        width: Int, _ work: @escaping @Sendable (Element) throws -> Value,
        take: (Element, Result<Value, any Error>) throws -> Void
    ) rethrows {
        ThisProcess.shareMemory(amongWorkers: width)
        let shared = SharedWork<Value>()
        let (group, finished) = (DispatchGroup(), DispatchSemaphore(value: 0))
        defer {
            shared.next.store(count, ordering: .relaxed)
            group.wait()
        }
        for _ in 0..<Swift.min(width, count) {
            DispatchQueue(label: "readout.parallel").async(group: group) {
                while case let index = shared.next.add(1, ordering: .relaxed).oldValue, index < count {
                    let result = Result { try work(self[index]) }
                    shared.results.withLock { $0[index] = result }
                    finished.signal()
                }
            }
        }
        var index = 0
        while index < count {
            guard let result = shared.results.withLock({ $0.removeValue(forKey: index) }) else {
                finished.wait()
                continue
            }
            try take(self[index], result)
            index += 1
        }
    }
}

private final class SharedWork<Value: Sendable>: Sendable {
    let next = Atomic(0)
    let results = Mutex<[Int: Result<Value, any Error>]>([:])
}
