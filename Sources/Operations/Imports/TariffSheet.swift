import ReadoutCore

/// Turns a sheet into the prices of tariffs.
struct TariffSheet {
    private static let everyday: KeyValuePairs<String, [String]> = [
        "tariff": ["Tariff name", "Tarif", "Sazba"], "item": ["Charge", "Description", "Položka"],
        "from": [
            "Valid from", "Effective from", "Effective date", "Start date", "First day", "Starts", "Since", "Date",
            "Od",
            "Platí od", "Platnost od",
        ],
        "until": ["Valid until", "Valid to", "To", "End date", "Last day", "Ends", "Do", "Platí do", "Platnost do"],
        "price": [], "per": ["Unit", "Za", "Jednotka"], "field": ["Register", "Registr"], "tax": [],
    ]
    private static let longestText = 100
    private static let basisNames: [TariffItem.Basis: [String]] = [
        .unit: ["units", "jednotka", "jednotku"], .day: ["days", "daily", "den"],
        .month: ["months", "monthly", "měsíc"], .year: ["years", "yearly", "annum", "rok"],
    ]

    private(set) var items: [TariffItem] = []
    let columns: [(heading: String, use: String)]
    private(set) var warnings: [Phrase]
    /// The prices whose row leaves the first day empty, and does not say "start".
    private(set) var undated: Set<TariffItem.Key> = []

    private let style: CellStyle

    /// `isKnown` tells the name of an item that is stored already.
    init(_ file: ImportFile, options: ImportOptions, isKnown: (String) -> Bool) throws {
        var headings = try Headings(
            Self.everyday.map(\.key), required: ["tariff", "item", "price", "per"], everyday: Self.everyday,
            options: options)
        headings.vocabulary.nameKeys = ["tariff", "item"]
        MoneyHeadings.recognise(["tax": MoneyHeadings.isTax, "price": MoneyHeadings.isPrice], in: &headings)
        var (sheet, sheetWarnings) = try file.sheet(with: headings)
        let remarks = sheet.leaveOutRemarks(subject: "item", needsMore: true) { $0["item"].map(isKnown) ?? false }
        sheetWarnings += remarks.warningOfRemarks
        try MoneyHeadings.checkNoneIsLost(in: sheet, headings: headings, figure: "price", dateKey: "from")
        columns = headings.uses(in: sheet, fate: .leftOut)
        warnings = sheetWarnings + headings.warningOfLeftOutColumns(in: sheet)
        warnings += try headings.nearMisses(in: sheet, fate: .leftOut, vital: ["from", "tax", "field"])
        style = try CellStyle(of: sheet, numbers: ["price"], dates: ["from", "until"], options: options)
        var lastDays: [(row: Int, item: TariffItem, day: CivilDate)] = []
        var firstRows: [TariffItem.Key: (number: Int, item: TariffItem)] = [:]
        try sheet.forEachRow { row in
            let item = try self.item(in: row)
            if row["from"] == nil { undated.insert(item.key) }
            if let text = row["until"] {
                lastDays.append((row.number, item, try Refusal.at("until") { try style.date(text) }))
            }
            guard let first = firstRows[item.key] else {
                firstRows[item.key] = (row.number, item)
                return items.append(item)
            }
            guard first.item == item else {
                throw Refusal(cause: "price-listed-twice", ["row": first.number])
            }
        }
        try check(lastDays)
    }

    /// A price lasts until the next one, so a last day that the file gives must be just that.
    private func check(_ lastDays: [(row: Int, item: TariffItem, day: CivilDate)]) throws {
        let byItem = Dictionary(grouping: items, by: \.key.undated)
        var problems = Problems()
        for (row, item, day) in lastDays where item.price != .zero {
            let starts = byItem[item.key.undated, default: []].compactMap(\.from)
            let next = starts.filter { $0.number > item.from?.number ?? .min }.min()
            guard next != day, next != day.adding(days: 1) else { continue }
            let cause =
                Phrase(cause: "price-ends-early", ["date": day])
            problems.add(Refusal(cause).at(row: row))
        }
        try problems.refuseIfAny()
    }

    private func item(in row: Sheet.Row) throws -> TariffItem {
        var cells = RowCells(row, longestText: Self.longestText)
        let tariff = try cells.required("tariff") { $0 }
        let name = try cells.required("item") { $0 }
        let price = try cells.required("price") { try self.price($0, in: row) }
        let per = try cells.required("per", Self.basis)
        let from = try cells.optional("from", style.firstDay)
        let field = try cells.optional("field") { $0 }
        let tax = try cells.optional("tax", MoneyHeadings.taxRate)
        try cells.problems.refuseIfAny()
        guard let tariff, let name, let price, let per else { throw Refusal(cause: "incomplete-row") }
        guard field == nil || per.basis == .unit else { throw Refusal(cause: "field-needs-unit-price").at("field") }
        var item = TariffItem(tariff: tariff, name: name, price: price, basis: per.basis)
        (item.from, item.unit, item.field, item.tax) = (from ?? nil, per.unit, field, tax)
        return item
    }

    private func price(_ text: String, in row: Sheet.Row) throws -> ExactDecimal {
        let figure = MoneyHeadings.withoutCurrency(text)
        let written = try WrittenNumber.parse(
            figure, mark: style.mark(of: "price", in: row), likely: [style.likelyMark])
        // A workbook's formula, such as a yearly price by 12, leaves more decimals than any price has.
        let isComputed = row.numberKeys.contains("price") && written.scale > TariffItem.mostDecimals
        let price = isComputed ? written.rounded(toScale: TariffItem.mostDecimals) : written
        guard price.integerDigits <= TariffItem.mostWholeDigits, price.scale <= TariffItem.mostDecimals else {
            throw Refusal(
                cause: "price-too-long", ["digits": TariffItem.mostWholeDigits, "decimals": TariffItem.mostDecimals])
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
            throw Refusal(cause: "unknown-price-basis", ["text": text, "choices": TariffItem.Basis.choices])
        }
        return (.unit, UnitSymbol.standard(text))
    }
}
