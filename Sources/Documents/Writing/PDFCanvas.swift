import CPDF
import FoundationEssentials
import Imaging
import ReadoutCore

/// A finished document.
public struct PDFFile {
    public fileprivate(set) var bytes = Data()
    /// Some of its characters are in no installed font, and show as boxes.
    public fileprivate(set) var lacksCharacters = false
}

/// The A4 pages of one PDF file. Lengths are in points, from the top left.
final class PDFCanvas {
    static let (pageWidth, pageHeight) = (595.28, 841.89)

    private static let loadingProblem = pdf_load().map { String(cString: $0) }

    private var handle: OpaquePointer?
    private var file = PDFFile()
    /// Cairo reads the pictures only when it finishes their page.
    private var pictures: [UnsafeMutableBufferPointer<UInt8>] = []

    private init() {}

    deinit { for picture in pictures { picture.deallocate() } }

    static func draw(title: String, content: (PDFCanvas) throws -> Void) throws -> PDFFile {
        if let loadingProblem { throw Refusal(cause: "needs-pdf-libraries", ["problem": loadingProblem]) }
        let canvas = PDFCanvas()
        let receive: pdf_receiver = { bytes, count, context in
            guard let bytes, let context else { return }
            Unmanaged<PDFCanvas>.fromOpaque(context).takeUnretainedValue().file.bytes.append(bytes, count: count)
        }
        canvas.handle = pdf_open(
            pageWidth, pageHeight, title.drawable, receive, Unmanaged.passUnretained(canvas).toOpaque())
        guard canvas.handle != nil else { throw Refusal(cause: "no-memory-for-pdf") }
        let outcome = Result { try content(canvas) }
        if let problem = pdf_close(canvas.handle) {
            throw Refusal(cause: "cannot-draw-pdf", ["problem": String(cString: problem)])
        }
        try outcome.get()
        return canvas.file
    }

    func height(of text: String, width: Double, style: PDFTextStyle) -> Double {
        pdf_measure(handle, text.drawable, width, style)
    }

    func write(_ text: String, in box: PDFBox, style: PDFTextStyle) {
        if !pdf_text(handle, text.drawable, box, style) { file.lacksCharacters = true }
    }

    func fill(_ box: PDFBox, grey: Double) { pdf_fill(handle, box, grey) }
    func beginPage() { pdf_next_page(handle) }

    func draw(_ picture: Raster, in box: PDFBox) throws {
        let jpeg = try picture.jpeg()
        let bytes = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: jpeg.count)
        _ = bytes.initialize(from: jpeg)
        pictures.append(bytes)
        pdf_picture(handle, bytes.baseAddress, bytes.count, Int32(picture.width), Int32(picture.height), box)
    }
}

extension String {
    /// Without the code points that are no characters. Cairo gives up the whole file at one, and C stops at a null.
    var drawable: String { String(unicodeScalars.filter { $0 != "\0" && !$0.properties.isNoncharacterCodePoint }) }
}
