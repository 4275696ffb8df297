import ReadoutCore

// Tests write ids and instants as plain numbers.

extension RecordID: ExpressibleByIntegerLiteral { public init(integerLiteral number: Int) { self.init(number) } }
extension MeterID: ExpressibleByIntegerLiteral { public init(integerLiteral number: Int) { self.init(number) } }
extension DeviceID: ExpressibleByIntegerLiteral { public init(integerLiteral number: Int) { self.init(number) } }
extension DeviceTypeID: ExpressibleByIntegerLiteral { public init(integerLiteral number: Int) { self.init(number) } }
extension VersionID: ExpressibleByIntegerLiteral { public init(integerLiteral number: Int) { self.init(number) } }
extension FieldID: ExpressibleByIntegerLiteral { public init(integerLiteral number: Int) { self.init(number) } }

extension Instant: ExpressibleByIntegerLiteral {
    public init(integerLiteral seconds: Int) { self.init(seconds) }
    public init(_ seconds: Int) { self.init(secondsSince1970: seconds) }
}
