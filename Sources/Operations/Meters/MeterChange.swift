import ReadoutCore

/// What a person says about a meter, in options or in a row of a sheet. An empty text clears what it names.
public struct MeterChange: Sendable {
    /// The raw value is the column's heading.
    public enum Key: String, CaseIterable, Sendable {
        case template, serial, medium, location, multiplier, schedule, account
        case accountFrom = "account_from"
        case maxPerDay = "max_per_day"
        case retiredOn = "retired_on"
    }

    public var texts: [Key: String] = [:]
    public var extras: [Meter.Column] = []
    public var newCode: String?
    var options = ImportOptions()
    var likelyMark = WrittenNumber.Mark.point
    /// A sheet may be older than a replacement or a change of tenant, and must not undo them.
    var mayBeOutdated = false

    public init() {}

    func newMeter(code: String, in catalog: Catalog) throws -> Meter {
        guard let name = texts[.template]?.nonBlank else {
            throw Refusal("the new meter \(code.quoted) needs a template")
        }
        let device = Device(templateID: try catalog.template(named: name).id)
        return try applied(to: Meter(code: Meter.check(code: code), devices: [device]), in: catalog)
    }

    func applied(to original: Meter, in catalog: Catalog) throws -> Meter {
        var meter = original
        if let newCode, newCode != meter.code {
            meter.formerCodes = (meter.formerCodes + [meter.code]).distinct.filter { $0 != newCode }
            meter.code = try Meter.check(code: newCode)
        }
        let serialKey = texts[.serial].map(Register.key)
        let describesOldDevice = meter.devices.dropLast().contains {
            $0.serial != nil && $0.serial.map(Register.key) == serialKey
        }
        let isUndecided = meter.devices.count > 1 && serialKey == nil
        if !(mayBeOutdated && (describesOldDevice || isUndecided)) { try apply(to: &meter.currentDevice, in: catalog) }
        try update(&meter.location, from: .location) { $0 }
        try update(&meter.schedule, from: .schedule, Schedule.init)
        try update(&meter.retiredOn, from: .retiredOn, date)
        try update(&meter.medium, from: .medium) { text in
            guard let medium = Medium(rawValue: text.lowercased()) else {
                throw Refusal("\(text.quoted) is not one of \(Medium.choices)")
            }
            return medium
        }
        try update(&meter.maxPerDay, from: .maxPerDay) { text in
            guard case let limit = try number(text), limit > .zero else { throw Refusal("must be above 0") }
            return limit
        }
        try applyAccount(to: &meter)
        for extra in extras {
            let place =
                meter.extras.firstIndex { Sheet.key(for: $0.name) == Sheet.key(for: extra.name) } ?? meter.extras.count
            meter.extras.replaceSubrange(
                place..<min(place + 1, meter.extras.count), with: extra.value.isEmpty ? [] : [extra])
        }
        return meter
    }

    func apply(to device: inout Device, in catalog: Catalog) throws {
        if let name = texts[.template] {
            let template = try catalog.template(named: name, includingRemoved: true)
            device.templateID = try template.id == device.templateID ? template.id : catalog.template(named: name).id
        }
        try update(&device.serial, from: .serial) { text in
            guard text.wholeMatch(of: /\d([.,]\d+)?[Ee]\+\d+/) == nil else {
                throw Refusal("a spreadsheet has rounded \(text.quoted); format the column as text and type it again")
            }
            return text
        }
        if let text = texts[.multiplier] {
            device.multiplier = try Refusal.at("multiplier") {
                try Device.check(multiplier: text.nonBlank.map(number) ?? .one)
            }
        }
    }

    private func applyAccount(to meter: inout Meter) throws {
        let since = texts[.accountFrom]?.nonBlank
        guard texts[.account] != nil || since != nil else { return }
        let account = texts[.account]?.nonBlank
        if let since {
            meter.bill(
                to: account,
                since: since.lowercased() == "start" ? nil : try Refusal.at("account_from") { try date(since) })
        } else if meter.tenancies.isEmpty {
            meter.bill(to: account, since: nil)
        } else if !meter.tenancies.suffix(mayBeOutdated ? .max : 1).contains(where: { $0.account == account }) {
            throw Refusal(
                "\(meter.code) is billed to another account; say from when the new one applies, as a date or \"start\", "
                    + "with --account-from or a column account_from")
        }
    }

    private func update<Value>(_ value: inout Value?, from key: Key, _ parse: (String) throws -> Value) throws {
        guard let text = texts[key] else { return }
        value = try Refusal.at(key.rawValue) {
            guard text.count <= 500 else { throw Refusal("may have at most 500 characters") }
            return try text.nonBlank.map(parse)
        }
    }

    private func date(_ text: String) throws -> CivilDate { try CivilDate(parsing: text, order: options.dateOrder) }

    private func number(_ text: String) throws -> ExactDecimal {
        try WrittenNumber.parse(text, mark: options.decimalMark, likely: [likelyMark])
    }
}
