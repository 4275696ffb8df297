import FoundationEssentials
import Platform

enum Sample: String, CaseIterable {
    case water1 = "IMG_20260105_081500.jpg"
    case water2 = "IMG_20260112_081500.jpg"
    case water3 = "IMG_20260119_081500.jpg"
    case blurredWater = "IMG_20260126_081500.jpg"
    case power1 = "IMG_20260105_082200.jpg"
    case power2 = "IMG_20260112_082200.jpg"
    case power3 = "IMG_20260119_082200.jpg"
    case panel1 = "IMG_20260105_140000.jpg"
    case panel2 = "IMG_20260106_140000.jpg"

    /// A meter of a make that has no template.
    static let untaughtGas = Site.project / "samples/untaught/IMG_20260105_083000.jpg"

    static func template(_ name: String) -> FilePath { Site.project / "samples/templates/\(name)/template.json" }

    /// A photo of the recognition tests.
    static func fixture(_ name: String) -> FilePath { Site.project / "Tests/RecognitionTests/Fixtures/\(name).jpg" }

    /// A small JPEG that shows no device, and is different for each number.
    static func scrap(_ number: Int) throws -> Data { marked(try smallJPEG.get(), number) }

    var path: FilePath { Site.project / "samples/photos" / FilePath(rawValue) }
    var bytes: Data { get throws { try path.data } }

    /// The same picture in a file that is different for each number.
    func copy(_ number: Int) throws -> Data { Self.marked(try bytes, number) }

    private static let smallJPEG = Result {
        let site = try Site()
        try tool("convert", "-size", "160x120", "-seed", "1", "plasma:", site.folder / "scrap.jpg")
        return try (site.folder / "scrap.jpg").data
    }

    private static func marked(_ jpeg: Data, _ number: Int) -> Data {
        let comment = Array(String(number).utf8)
        return jpeg.prefix(2) + [0xff, 0xfe, 0, UInt8(comment.count + 2)] + comment + jpeg.dropFirst(2)
    }
}
