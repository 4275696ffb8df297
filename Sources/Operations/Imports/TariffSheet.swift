import ReadoutCore

/// Turns a sheet into the prices of tariffs.
struct TariffSheet {
    private static let everyday: KeyValuePairs<String, [String]> = [
        "tariff": ["Tariff name", "Tarif", "Sazba"], "item": ["Charge", "Description", "Položka"],
        "from": ["Valid from", "Since", "Date", "Od", "Platí od"], "price": ["Unit price", "Rate", "Cena"],
        "per": ["Unit", "Za", "Jednotka"], "field": ["Register", "Registr"],
        "tax": ["Tax %", "Tax rate", "VAT", "VAT %", "VAT rate", "DPH", "DPH %"],
    ]
    private static let basisNames: [TariffItem.Basis: [String]] = [
        .unit: ["units", "jednotka", "jednotku"], .day: ["days", "daily", "den"],
        .month: ["months", "monthly", "měsíc"], .year: ["years", "yearly", "annum", "rok"],
    ]

    private(set) var items: [TariffItem] = []
    let columns: [(heading: String, use: String)]
    var warnings: [String] { columnWarnings + guesses.warnings }

    private let columnWarnings: [String]
    private let mark: WrittenNumber.Mark?
    private let likelyMark: WrittenNumber.Mark
    private let order: WrittenTime.DateOrder?
    private let isOrderGiven: Bool
    private var guesses = ImportGuesses()

    init(_ file: ImportFile, options: ImportOptions) throws {
        var headings = try Headings(
            Self.everyday.map(\.key), required: ["tariff", "item", "price", "per"], everyday: Self.everyday,
            options: options)
        headings.vocabulary.isSelfSufficient = { _ in false }
        let (sheet, sheetWarnings) = try file.sheet(with: headings)
        let ignored = headings.unknown(in: sheet)
        columns = headings.uses(in: sheet, fate: "left out")
        columnWarnings =
            sheetWarnings
            + (ignored.isEmpty ? [] : ["these columns were not imported: " + ignored.joined(separator: ", ")])
            + headings.nearMisses(in: sheet, fate: "was left out")
        (mark, likelyMark) = (options.decimalMark ?? sheet.mark(provenIn: ["price"]), sheet.likelyMark)
        order = options.dateOrder ?? WrittenTime.order(provenBy: sheet.values(in: ["from"]))
        isOrderGiven = options.dateOrder != nil
        var firstRows: [TariffItem.Key: (number: Int, item: TariffItem)] = [:]
        try sheet.forEachRow { row in
            let item = try self.item(in: row)
            guard let first = firstRows[item.key] else {
                firstRows[item.key] = (row.number, item)
                return items.append(item)
            }
            guard first.item == item else {
                throw Refusal("row \(first.number) gives this item another price from the same day")
            }
        }
    }

    private mutating func item(in row: Sheet.Row) throws -> TariffItem {
        var problems = Problems()
        func cell<Value>(_ key: String, isRequired: Bool = false, _ parse: (String) throws -> Value) throws -> Value? {
            if isRequired, row[key] == nil { problems.add(Refusal("it has no \(key)")) }
            guard let text = row[key] else { return nil }
            return try problems.collect {
                try Refusal.at(key) {
                    guard text.count <= 100 else { throw Refusal("may have at most 100 characters") }
                    return try parse(text)
                }
            }
        }
        let (tariff, name) = (try cell("tariff", isRequired: true) { $0 }, try cell("item", isRequired: true) { $0 })
        let price = try cell("price", isRequired: true) { try self.price($0, in: row) }
        let per = try cell("per", isRequired: true, Self.basis)
        let from = try cell("from") { $0.lowercased() == "start" ? nil : try CivilDate(parsing: $0, order: order) }
        let (field, tax) = (try cell("field") { $0 }, try cell("tax", Self.tax))
        try problems.refuseIfAny()
        guard let tariff, let name, let price, let per else { throw Refusal("it is incomplete") }
        guard field == nil || per.basis == .unit else { throw Refusal("field: only a price per unit is for one field") }
        var item = TariffItem(tariff: tariff, name: name, price: price, basis: per.basis)
        (item.from, item.unit, item.field, item.tax) = (from ?? nil, per.unit, field, tax)
        if let text = row["from"], let day = item.from, !isOrderGiven {
            guesses.note(date: text, takenAs: day, row: row.number)
        }
        if let text = row["price"], row.mark(of: "price", otherwise: mark) == nil {
            guesses.note(number: text, takenAs: price.description, likely: likelyMark, row: row.number)
        }
        return item
    }

    private func price(_ text: String, in row: Sheet.Row) throws -> ExactDecimal {
        let written = try WrittenNumber.parse(text, mark: row.mark(of: "price", otherwise: mark), likely: [likelyMark])
        // A workbook's formula, such as a yearly price by 12, leaves more decimals than any price has.
        let isComputed = row.numberKeys.contains("price") && written.scale > TariffItem.mostDecimals
        let price = isComputed ? written.rounded(toScale: TariffItem.mostDecimals) : written
        guard price.integerDigits <= TariffItem.mostWholeDigits, price.scale <= TariffItem.mostDecimals else {
            throw Refusal(
                "may have at most \(TariffItem.mostWholeDigits) digits and \(TariffItem.mostDecimals) decimals")
        }
        return price
    }

    private static func basis(_ text: String) throws -> (basis: TariffItem.Basis, unit: String?) {
        let word = text.lowercased()
        let named = TariffItem.Basis.allCases.first {
            $0.rawValue == word || basisNames[$0, default: []].contains(word)
        }
        if let named { return (named, nil) }
        guard [.volume, .energy].contains(UnitSymbol.quantity(of: text)) else {
            throw Refusal("\(text.quoted) is not one of \(TariffItem.Basis.choices), nor a unit such as m3 or kWh")
        }
        return (.unit, UnitSymbol.standard(text))
    }

    private static func tax(_ text: String) throws -> ExactDecimal {
        let rate = try WrittenNumber.parse(text.replacing(/\s*%$/, with: ""), likely: [.point, .comma]).trimmed()
        guard rate >= .zero, rate <= ExactDecimal(100), rate.scale <= 4 else {
            throw Refusal("must be from 0% to 100%")
        }
        guard text.hasSuffix("%") || rate == .zero || rate >= .one else {
            throw Refusal(
                "\(text.quoted) may be \((rate * ExactDecimal(100)).trimmed())% or \(rate)%; write it that way")
        }
        return rate
    }
}
