import Operations
import Platform
import ReadoutCore

extension Command {
    static let paymentImport = Command(
        name: "payment import", operands: "FILE", summary: "Add the advances that accounts have paid",
        details: """
            The columns are account, date and amount, and optionally building and monthly. List only advances, and not \
            what was paid for an earlier statement. If any row is wrong, nothing is imported. You can safely import a \
            file again, also with more rows or an amount mended.
            """,
        options: [.dateOrder, .decimalMark] + Option.importing, examples: ["payment import payments.xlsx"]
    ) { invocation in
        try invocation.home().imports.take(
            .payments, from: invocation.paths[0], options: invocation.importOptions(), by: invocation.author
        )
        .print(counting: "payment", isDryRun: invocation.has(.dryRun))
    }

    static let paymentAdd = Command(
        name: "payment add", operands: "ACCOUNT AMOUNT", summary: "Add one advance, or a standing monthly one",
        details: """
            A monthly advance counts on its day of each month, until the account's next monthly one or until it moves \
            out. An amount of 0 ends it.
            """,
        options: [.day, .monthly, .itsBuilding],
        examples: ["payment add Novak 500 --on 2026-06-30", "payment add Novak 210 --on 2026-01-05 --monthly"]
    ) { invocation in
        let cells: [(heading: String, text: String)] = [
            ("account", invocation.operands[0]), ("amount", invocation.operands[1]),
            ("date", try invocation.date(.day)?.description ?? ""), ("building", invocation.text(.itsBuilding) ?? ""),
            ("monthly", invocation.has(.monthly) ? "yes" : ""),
        ]
        let summary = try invocation.home().imports.setPayment(cells, replacing: nil)
        summary.warnings.map(\.description).forEach(Log.warning)
        for change in summary.changes { try Output.line(change.description) }
    }

    static let paymentList = Command(
        name: "payment list", summary: "List the advances", options: [.onlyAccount, .csv, .dialect, .json],
        examples: ["payment list --account Novak"]
    ) { invocation in
        let home = try invocation.home()
        let payments = try home.payments.all(of: invocation.text(.onlyAccount))
        if let dialect = try invocation.csvDialect(in: home) {
            return try Output.write(PaymentOperations.csv(of: payments, dialect: dialect))
        }
        guard !invocation.has(.json) else { return try Output.json(payments) }
        if payments.isEmpty { Log.info("No payments; `readout payment import --help` tells how to add them.") }
        let rows = payments.map { payment -> [Table.Cell] in
            let texts: [String?] = [
                payment.account, "\(payment.date)", "\(payment.amount)", payment.isMonthly ? "monthly" : nil,
                payment.building,
            ]
            return texts.map { Table.Cell($0) }
        }
        try Table.print(["ACCOUNT", "DATE", "AMOUNT", "REPEATS", "BUILDING"], numeric: ["AMOUNT"], rows: rows)
    }

    static let paymentRemove = Command(
        name: "payment remove", operands: "ACCOUNT", summary: "Remove an advance that was entered by mistake",
        details: "If a closed statement has credited it, the next one takes that back.", options: [.day, .onlyAmount],
        examples: ["payment remove Novak --on 2026-06-30"]
    ) { invocation in
        guard let day = try invocation.date(.day) else { throw UsageError("--on DATE is missing") }
        var choice = PaymentChoice(account: invocation.operands[0], date: day)
        choice.amount = try invocation.value(.onlyAmount) { try WrittenNumber.parse($0) }
        let payment = try invocation.home().payments.remove(choice)
        try Output.line("Removed \(payment.title): \(payment.amount).")
    }
}

extension Option {
    fileprivate static let day = Option("on", "DATE", "The day on which it was paid, or first paid", isRequired: true)
    fileprivate static let monthly = Option("monthly", nil, "It is paid again each month")
    fileprivate static let itsBuilding = Option(
        "building", "NAME", "Which building it is for, if the account has several")
}
