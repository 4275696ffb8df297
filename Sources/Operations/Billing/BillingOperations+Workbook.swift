import Documents
import Platform
import ReadoutCore

extension BillingOperations {
    /// Writes the usage rows, or the accounts' totals, as an .xlsx file. Returns the number of rows.
    public func writeWorkbook(_ request: UsageRequest, ofTotals: Bool, to path: FilePath) throws -> Int {
        var count = 0
        try WorkbookWriter.write(path) { workbook in
            func write<Item>(_ items: Batches<Item>, headings: [String], cells: (Item) -> [TableCell]) throws {
                var table = try workbook.addTable(named: ofTotals ? "Totals" : "Usage", headings: headings)
                while let batch = try items.next() {
                    for item in batch { try workbook.add(cells(item), to: &table) }
                    count += batch.count
                }
            }
            if ofTotals {
                try write(accountTotals(request), headings: AccountTotal.headings, cells: \.cells)
            } else {
                try write(usage(request), headings: UsageRow.headings) { $0.cells(in: zone) }
            }
        }
        return count
    }
}
