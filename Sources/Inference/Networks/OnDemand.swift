import Synchronization

/// Something costly that is made when first asked for, and then kept. After a failure the next call tries again.
public final class OnDemand<Value: Sendable>: Sendable {
    private let make: @Sendable () throws -> Value
    private let made = Mutex<Value?>(nil)

    public init(_ make: @escaping @Sendable () throws -> Value) { self.make = make }

    public func get() throws -> Value {
        try made.withLock { made in
            let value = try made ?? make()
            made = value
            return value
        }
    }
}
