import Operations
import Platform
import ReadoutCore

extension MeterChange.Key {
    var option: Option {
        let name = rawValue.replacing("_", with: "-")
        return switch self {
        case .template: Option(name, "NAME", "The template of its model, if it needs one")
        case .serial: Option(name, "TEXT", "The serial, as the device shows it")
        case .medium: Option(name, "MEDIUM", "What it measures: \(Medium.choices)")
        case .location: Option(name, "TEXT", "Where it is")
        case .multiplier: Option(name, "NUMBER", "The number that its usage is multiplied by")
        case .multiplierFrom: Option(name, "DATE", "That multiplier's first day, or the word start")
        case .multiplierUnit: Option(name, "UNIT", "The unit that the multiplier gives, such as kWh for gas")
        case .schedule:
            Option(
                name, "TEXT",
                "When it is read, such as yearly, 'monthly 15', 'weekly friday', daily or 'shifts 06:00 18:00'")
        case .account: Option(name, "NAME", "Who is billed for it")
        case .accountFrom: Option(name, "DATE", "That account's first day, or the word start")
        case .maxPerDay: Option(name, "NUMBER", "The most that it can count in a day; otherwise this is learned")
        case .tolerance: Option(name, "NUMBER", "How far its counter may go back without a flag")
        case .reversible: Option(name, nil, "Its counter also runs backwards, as with solar power")
        case .digits: Option(name, "NUMBER", "Without a template: all its drums; otherwise this is learned")
        case .decimals: Option(name, "NUMBER", "Without a template: its digits after the point")
        case .unit: Option(name, "UNIT", "Without a template: what it counts, such as m3 or kWh")
        case .tariff: Option(name, "NAME", "The tariff that prices it")
        case .tariffFrom: Option(name, "DATE", "That tariff's first day, or the word start")
        case .parent: Option(name, "ID", "The main meter that it lies below")
        case .share: Option(name, "HOW", "For a main meter, how its difference is shared: \(Sharing.choices)")
        case .building: Option(name, "NAME", "The building that it is in")
        case .flat: Option(name, "NAME", "Its flat, whose tenant is billed for it")
        case .resetsOn: Option(name, "MM-DD", "For a heat cost allocator, the day on which it starts from 0 each year")
        case .calibratedUntil: Option(name, "DATE", "The last day or year of its device's calibration")
        case .retiredOn: Option(name, "DATE", "Its last day of service")
        }
    }
}

extension Option {
    static let adopt = Option("adopt", nil, "Give it the records that belong to no meter and could be its own")
    static let extra = Option("extra", "COLUMN=TEXT", "A column of your own", repeats: true)

    fileprivate static let notReversible = Option("not-reversible", nil, "Its counter only counts up, as most do")
    static let meterDetails = MeterChange.Key.allCases.map(\.option) + [notReversible, extra, adopt]
}

extension Invocation {
    func meterChange() throws -> MeterChange {
        var change = MeterChange()
        for key in MeterChange.Key.allCases { change.texts[key] = text(key.option) }
        let isReversible = has(MeterChange.Key.reversible.option)
        if isReversible, has(.notReversible) {
            throw UsageError("--reversible and --not-reversible contradict each other")
        }
        if isReversible || has(.notReversible) { change.texts[.reversible] = isReversible ? "yes" : "no" }
        change.extras = try texts(.extra).namedAssignments(for: .extra).map(Meter.Column.init)
        return change
    }

    /// A template's first meter leaves its earlier records without one, so this offers the cure or applies it.
    func settleStrays(for meter: Meter, in home: Home) throws {
        if has(.adopt) {
            return try Output.line(
                "\(counted(home.meters.adoptRecords(for: meter.code, by: author), "record")) adopted")
        }
        guard case let count = try home.meters.strayCount(typeID: meter.currentDevice.typeID), count > 0 else {
            return
        }
        Log.info(
            "\(counted(count, "record")) without a known meter; if all are this one's, run `readout meter edit \(meter.code) --adopt`"
        )
    }
}
