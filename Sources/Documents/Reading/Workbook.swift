import FoundationEssentials
import ReadoutCore

/// Reading .xlsx and .ods files. liborcus 0.17 would do all of it, but it finds no sheets in some valid files, and
/// ignores which year a workbook's dates count from.
public enum Workbook {
    /// About five times what the cells of the largest CSV file take, for the XML round them.
    static let mostUnpackedBytes = 100_000_000

    private static let zipSignature: [UInt8] = [0x50, 0x4b, 3, 4]
    /// Of the container that holds both .xls files and encrypted .xlsx files.
    private static let compoundSignature: [UInt8] = [0xd0, 0xcf, 0x11, 0xe0]

    /// Its sheets in their order. Nil for a file that is no workbook.
    public static func sheets(in file: Data) throws -> [Grid]? {
        if file.starts(with: compoundSignature) {
            throw Refusal(cause: "old-workbook")
        }
        guard file.starts(with: zipSignature) else { return nil }
        let archive = try ZipArchive(file, limit: mostUnpackedBytes)
        var cells = CellCollector()
        if archive.has(ExcelReader.indexPart) {
            try ExcelReader(archive).read(into: &cells)
        } else if archive.has(OpenDocumentReader.contentPart) {
            try OpenDocumentReader.read(archive, into: &cells)
        } else {
            throw Refusal(cause: "not-a-workbook")
        }
        return cells.grids
    }
}
