/// Decides which connections may stay when there are too many. Only a request with a valid token is sure of its seat,
/// so callers without one cannot keep anybody out, however slowly they send or read. It does no I/O.
struct Seats {
    private struct Seat {
        let socket: Int32
        let address: String
        var isSigned = false
    }

    private let capacity: Int
    /// Those that have waited longest come first.
    private var seats: [Seat] = []

    init(capacity: Int) { self.capacity = capacity }

    /// Returns the socket that must go to make room, which is the new one if all others are signed.
    mutating func admit(_ socket: Int32, from address: String) -> Int32? {
        seats.append(Seat(socket: socket, address: address))
        guard seats.count > capacity else { return nil }
        // The address with the most gives one up, so that a busy caller pushes out only itself.
        let unsigned = seats.filter { !$0.isSigned }
        let counts = Dictionary(unsigned.map { ($0.address, 1) }, uniquingKeysWith: +)
        let most = counts.values.max()
        let leaving = unsigned.first { counts[$0.address] == most }?.socket ?? socket
        release(leaving)
        return leaving
    }

    /// A connection is signed from the headers of a request with a valid token until that request is answered.
    mutating func mark(_ socket: Int32, isSigned: Bool) {
        guard let index = seats.firstIndex(where: { $0.socket == socket }) else { return }
        var seat = seats.remove(at: index)
        seat.isSigned = isSigned
        seats.append(seat)
    }

    mutating func release(_ socket: Int32) { seats.removeAll { $0.socket == socket } }
}
