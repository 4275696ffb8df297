/// First in, first out, in constant time.
public struct Queue<Element> {
    private var incoming: [Element] = []
    private var outgoing: [Element] = []

    public init() {}

    public var count: Int { incoming.count + outgoing.count }
    public var first: Element? { outgoing.last ?? incoming.first }

    public mutating func append(_ element: Element) { incoming.append(element) }

    /// The one that has waited longest.
    public mutating func popFirst() -> Element? {
        if outgoing.isEmpty { (outgoing, incoming) = (incoming.reversed(), []) }
        return outgoing.popLast()
    }
}
