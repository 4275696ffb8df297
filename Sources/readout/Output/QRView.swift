import Imaging

/// A QR code in a terminal.
enum QRView {
    /// In modules. Scanners need a light border.
    private static let margin = 2
    /// Black on white, whatever the terminal's own colours.
    private static let (colours, reset) = ("\u{1b}[30;107m", "\u{1b}[0m")

    /// Each character shows two rows of modules.
    static func text(for content: String) -> String {
        let modules = QRCode.modules(for: content)
        func isDark(_ row: Int, _ column: Int) -> Bool {
            modules.indices.contains(row) && modules.indices.contains(column) && modules[row][column]
        }
        let places = -margin..<modules.count + margin
        return stride(from: places.lowerBound, to: places.upperBound, by: 2).map { row in
            let blocks = places.map { [" ", "▄", "▀", "█"][(isDark(row, $0) ? 2 : 0) + (isDark(row + 1, $0) ? 1 : 0)] }
            return colours + blocks.joined() + reset + "\n"
        }.joined()
    }
}
