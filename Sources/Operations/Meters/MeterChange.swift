import ReadoutCore

/// What a person says about a meter, in options or in a row of a sheet. An empty text clears what it names.
public struct MeterChange: Sendable {
    /// The raw value is the column's heading.
    public enum Key: String, CaseIterable, Sendable {
        case template, serial, medium, location, multiplier, schedule, account
        case accountFrom = "account_from"
        case maxPerDay = "max_per_day"
        case retiredOn = "retired_on"
        case tolerance, reversible
        case digits, decimals, unit
        case tariff
        case tariffFrom = "tariff_from"
        case parent, share
        case building, flat
        case resetsOn = "resets_on"
        case calibratedUntil = "calibrated_until"
        case multiplierFrom = "multiplier_from"
        case multiplierUnit = "multiplier_unit"

        /// They describe a device that has no template.
        static let format: [Key] = [.digits, .decimals, .unit]

        var sheetKey: String { Sheet.key(for: rawValue) }
    }

    static let longestText = 500

    public var texts: [Key: String] = [:]
    public var extras: [Meter.Column] = []
    public var newCode: String?
    var dateOrder: WrittenTime.DateOrder?
    var decimalMark: WrittenNumber.Mark?
    /// Their texts have a decimal point, whatever `decimalMark` says.
    var numberKeys: Set<Key> = []
    var likelyMark = WrittenNumber.Mark.point

    public init() {}

    func newMeter(code: String, in catalog: Catalog) throws -> Meter {
        var problems = Problems()
        try problems.collect { try Meter.check(code: code) }
        var meter = Meter(code: code, devices: [Device(typeID: catalog.plainCounter.id)])
        try problems.collect { meter = try applied(to: meter, in: catalog) }
        try problems.refuseIfAny()
        return meter
    }

    /// Refuses with all that is wrong.
    func applied(to original: Meter, in catalog: Catalog) throws -> Meter {
        var (meter, problems) = (original, Problems())
        if let newCode, newCode != meter.code {
            meter.formerCodes = (meter.formerCodes + [meter.code]).distinct.filter { $0 != newCode }
            meter.code = try Meter.check(code: newCode)
        }
        try problems.collect { try apply(to: &meter.currentDevice, in: catalog) }
        try problems.collect { try update(&meter.location, from: .location) { $0 } }
        try problems.collect { try update(&meter.schedule, from: .schedule, Schedule.init) }
        try problems.collect { try update(&meter.retiredOn, from: .retiredOn, date) }
        try problems.collect { try update(&meter.medium, from: .medium, medium) }
        try problems.collect { try update(&meter.maxPerDay, from: .maxPerDay, limit) }
        try problems.collect { try update(&meter.tolerance, from: .tolerance, tolerance) }
        try problems.collect {
            guard let text = texts[.reversible] else { return }
            meter.isReversible = try Refusal.at("reversible") { try text.nonBlank.map(Self.answer) ?? false }
        }
        try problems.collect { try applyAccount(to: &meter) }
        try problems.collect { try applyTerms(to: &meter) }
        try problems.collect { try applyMultiplier(to: &meter, from: original) }
        try problems.refuseIfAny()
        meter.extras.update(with: extras)
        return meter
    }

    /// Returns what it said of the device, and now says only the rest.
    mutating func removeDevice() -> MeterChange {
        let keys: [Key] = [.template, .serial, .multiplier, .calibratedUntil] + Key.format
        var device = self
        device.texts = texts.filter { keys.contains($0.key) }
        texts = texts.filter { !keys.contains($0.key) }
        return device
    }

    func apply(to device: inout Device, in catalog: Catalog) throws {
        var problems = Problems()
        try problems.collect {
            guard let name = texts[.template] else { return }
            guard name.nonBlank != nil else { return device.typeID = catalog.plainCounter.id }
            let template = try catalog.template(named: name, includingRemoved: true)
            device.typeID = try template.id == device.typeID ? template.id : catalog.template(named: name).id
        }
        try problems.collect { try update(&device.serial, from: .serial, serial) }
        try problems.collect { try update(&device.calibratedUntil, from: .calibratedUntil, endOfCalibration) }
        try problems.collect { try applyFormat(to: &device, in: catalog) }
        try problems.collect {
            guard texts[.multiplier] != nil, try multiplierDay() == nil else { return }
            device.multiplier = try multiplier() ?? .one
        }
        try problems.refuseIfAny()
    }

    private func applyFormat(to device: inout Device, in catalog: Catalog) throws {
        let hasTemplate = !catalog.lacksTemplate(device)
        if hasTemplate { (device.statedFormat, device.learntFormat) = (CounterFormat(), CounterFormat()) }
        if hasTemplate, let key = Key.format.first(where: { texts[$0]?.nonBlank != nil }) {
            throw Refusal(cause: "set-by-template").at(key.rawValue)
        }
        var format = device.statedFormat
        try update(&format.digits, from: .digits) { try count($0, in: 1...Field.maximumDigits) }
        try update(&format.decimals, from: .decimals) { try count($0, in: 0...Field.maximumDigits - 1) }
        try update(&format.unit, from: .unit, UnitSymbol.standard)
        if let digits = format.digits, let decimals = format.decimals, decimals >= digits {
            throw Refusal(cause: "too-few-digits")
        }
        device.statedFormat = format
    }

    private func count(_ text: String, in range: ClosedRange<Int>) throws -> Int {
        guard let count = Int(text), range.contains(count) else {
            throw Refusal(cause: "not-a-whole-number", ["least": range.lowerBound, "most": range.upperBound])
        }
        return count
    }

    private func applyAccount(to meter: inout Meter) throws {
        let since = texts[.accountFrom]?.nonBlank
        guard texts[.account] != nil || since != nil else { return }
        let account = texts[.account]?.nonBlank
        if let day = try since.flatMap({ try firstDay($0, for: .accountFrom) }) {
            try meter.tenancies.move(to: account, on: day)
            try meter.tenancies.checkNoneIsFarAhead()
        } else if since != nil || meter.tenancies.isEmpty {
            meter.bill(to: account, since: nil)
        } else if meter.tenancies.last?.account != account {
            throw Refusal(cause: "needs-date-of-move", ["meter": meter.code])
        }
    }

    func update<Value>(_ value: inout Value?, from key: Key, _ parse: (String) throws -> Value) throws {
        guard let text = texts[key] else { return }
        value = try Refusal.at(key.rawValue) {
            guard text.count <= Self.longestText else {
                throw Refusal(cause: "text-too-long", ["most": Self.longestText])
            }
            return try text.nonBlank.map(parse)
        }
    }

    private func medium(_ text: String) throws -> Medium {
        guard let medium = Medium(written: text) else {
            throw Refusal(cause: "unknown-choice", ["text": text, "choices": Medium.choices])
        }
        return medium
    }

    private func limit(_ text: String) throws -> ExactDecimal {
        guard case let limit = try number(text, for: .maxPerDay), limit > .zero else {
            throw Refusal(cause: "not-above-zero")
        }
        return limit
    }

    func tolerance(_ text: String) throws -> ExactDecimal {
        guard case let fall = try number(text, for: .tolerance), fall >= .zero else {
            throw Refusal(cause: "negative")
        }
        return fall
    }

    /// Yes or no, as people and spreadsheets write it.
    static func answer(_ text: String) throws -> Bool {
        if ["yes", "y", "true", "1", "x", "ano", "pravda"].contains(text.lowercased()) { return true }
        if ["no", "n", "false", "0", "-", "ne", "nepravda"].contains(text.lowercased()) { return false }
        throw Refusal(cause: "neither-yes-nor-no", ["text": text])
    }

    private func serial(_ text: String) throws -> String {
        guard !text.contains("+") || text.wholeMatch(of: /\d([.,]\d+)?[Ee]\+\d+/) == nil else {
            throw Refusal(cause: "rounded-serial", ["text": text])
        }
        return text
    }

    func date(_ text: String) throws -> CivilDate { try CivilDate(parsing: text, order: dateOrder) }

    /// Nil for the word "start".
    func firstDay(_ text: String, for key: Key) throws -> CivilDate? {
        text.lowercased() == "start" ? nil : try Refusal.at(key.rawValue) { try date(text) }
    }

    func number(_ text: String, for key: Key) throws -> ExactDecimal {
        try WrittenNumber.parse(text, mark: numberKeys.contains(key) ? .point : decimalMark, likely: [likelyMark])
    }
}
