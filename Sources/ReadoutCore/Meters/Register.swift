/// All meters, with the look-ups that identify one.
public struct Register: Sendable {
    /// In the order of their ids as people read them: 2 before 10.
    public let meters: [Meter]
    /// The number of words in the longest id.
    let mostIDWords: Int
    /// Former ids too.
    private let meterIDsByWords: [[String]: Set<MeterID>]
    /// Of every device there has been, by its type.
    private let serialLists: [DeviceTypeID: SerialList]
    /// The same, whatever their type.
    let allSerials: SerialList
    private let indexByID: [MeterID: Int]
    private let indexByCode: [String: Int]
    private let typeIDs: Set<DeviceTypeID>

    public init(_ unsorted: [Meter]) {
        meters = unsorted.map { (key: Self.sortKey($0.code), meter: $0) }.sorted { $0.key < $1.key }.map(\.meter)
        indexByID = Dictionary(uniqueKeysWithValues: meters.enumerated().map { ($1.id, $0) })
        let former = meters.enumerated().flatMap { index, meter in meter.formerCodes.map { ($0.lowercased(), index) } }
        indexByCode = Dictionary(former + meters.enumerated().map { ($1.code.lowercased(), $0) }) { $1 }
        var byWords: [[String]: Set<MeterID>] = [:]
        var byType: [DeviceTypeID: [Meter]] = [:]
        for meter in meters {
            for code in [meter.code] + meter.formerCodes {
                byWords[IDWords(code[...]).words, default: []].insert(meter.id)
            }
            for id in meter.devices.map(\.typeID).distinct { byType[id, default: []].append(meter) }
        }
        meterIDsByWords = byWords
        let all = SerialList(meters)
        var lists: [DeviceTypeID: SerialList] = [:]
        for (id, users) in byType {
            lists[id] = byType.count == 1 ? all : SerialList(users) { $0.typeID == id }
        }
        allSerials = all
        serialLists = lists
        mostIDWords = byWords.keys.map(\.count).max() ?? 0
        typeIDs = Set(meters.flatMap(\.devices).map(\.typeID))
    }

    /// Nil for nil.
    public func meter(id: MeterID?) -> Meter? { id.flatMap { indexByID[$0] }.map { meters[$0] } }

    /// Ignores case, and knows former ids too.
    public func find(_ code: String) -> Meter? { indexByCode[code.lowercased()].map { meters[$0] } }

    /// The same as `find`, but refuses an id that is unknown.
    public func meter(_ code: String) throws -> Meter {
        guard let meter = find(code) else {
            throw Refusal(cause: "unknown-meter", ["meter": code])
        }
        return meter
    }

    /// Its main meter, if it has one.
    public func parent(of meter: Meter) -> Meter? { meter.terms.parent.flatMap(find) }

    /// Retired meters and replaced devices count too.
    public func hasMeters(typeID: DeviceTypeID) -> Bool { typeIDs.contains(typeID) }

    /// The meters whose id, or former id, has these `IDWords`.
    func meterIDs(spelled words: [String]) -> Set<MeterID> { meterIDsByWords[words] ?? [] }

    func serials(typeID: DeviceTypeID) -> SerialList { serialLists[typeID] ?? SerialList() }

    public var hasSerials: Bool { allSerials.countWithSerial > 0 }

    /// Whether any device has had it.
    public func hasSerial(_ serial: String) -> Bool { allSerials[Self.key(ofSerial: serial)] != nil }

    /// What is left of a serial without the punctuation and leading zeros that people type differently.
    public static func key(ofSerial serial: String) -> String {
        String(serial.uppercased().filter { $0.isLetter || $0.isNumber }.drop { $0 == "0" })
    }

    /// Orders names as people read them.
    static func sortKey(_ code: String) -> String {
        var (key, digits) = ("", "")
        for character in code.lowercased() + " " {
            if character.isNumber {
                digits.append(character)
            } else {
                key += (digits.isEmpty ? "" : digits.padded(to: 20, with: "0")) + String(character)
                digits = ""
            }
        }
        return key + code
    }
}

/// The text in a meter's QR code.
public enum MeterLabel {
    private static let prefix = "readout:meter:"

    public static func text(for code: String) -> String { prefix + code }

    /// Nil for a QR code that is not one of readout's labels.
    public static func code(in text: String) -> String? {
        text.hasPrefix(prefix) ? String(text.dropFirst(prefix.count)) : nil
    }
}
