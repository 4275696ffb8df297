import Imaging
import ReadoutCore

/// A page of QR labels to print from a browser, cut out and stick beside each meter's display.
public enum LabelSheet {
    /// A whole page that needs no other file. Users' text in it stays text.
    public static func html(for meters: [Meter]) -> String {
        """
        <!DOCTYPE html>
        <html lang="en">
        <meta charset="utf-8">
        <title>Meter labels</title>
        <style>
        @page { margin: 10mm }
        body { margin: 0; font: 9pt sans-serif }
        figure { display: inline-block; box-sizing: border-box; width: 45mm; margin: 0; padding: 2mm; vertical-align: top;
          border: 0.2mm dashed #999; text-align: center; overflow-wrap: anywhere; break-inside: avoid }
        svg { width: 34mm; height: 34mm }
        b { font-size: 13pt }
        </style>
        \(meters.map(label).joined())
        </html>

        """
    }

    private static func label(_ meter: Meter) -> String {
        let lines =
            ["<b>\(escaped(meter.code))</b>"]
            + [meter.location, meter.currentDevice.serial].compactMap { $0.map(escaped) }
        return "<figure>\n\(svg(for: meter))\n<figcaption>\(lines.joined(separator: "<br>"))</figcaption></figure>"
    }

    private static func svg(for meter: Meter) -> String {
        let modules = QRCode.modules(for: MeterLabel.text(for: meter.code))
        let quietMargin = 4
        let side = modules.count + 2 * quietMargin
        let squares = modules.enumerated().flatMap { y, row in
            row.indices.filter { row[$0] }.map { "M\($0 + quietMargin) \(y + quietMargin)h1v1h-1z" }
        }
        return """
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 \(side) \(side)" shape-rendering="crispEdges">\
            <rect width="\(side)" height="\(side)" fill="white"/><path d="\(squares.joined())"/></svg>
            """
    }

    private static func escaped(_ text: String) -> String {
        text.printable.unicodeScalars.map { "<>&\"'".unicodeScalars.contains($0) ? "&#\($0.value);" : String($0) }
            .joined()
    }
}
