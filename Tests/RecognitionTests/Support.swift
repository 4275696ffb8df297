import Foundation
import Imaging
import ReadoutCore
import Testing

@testable import Recognition

let repository = URL(filePath: #filePath).appending(path: "../../..").standardized
let fixtures = repository.appending(path: "Tests/RecognitionTests/Fixtures")
let samples = repository.appending(path: "samples")
let testModels = repository.appending(path: ".deps/test-models").path

extension Photo {
    init(_ url: URL) throws { try self.init(bytes: Data(contentsOf: url)) }

    static func sample(_ name: String) throws -> Photo { try Photo(samples.appending(path: "photos/\(name).jpg")) }
    static func fixture(_ name: String) throws -> Photo { try Photo(fixtures.appending(path: "\(name).jpg")) }

    /// As ImageMagick changes it.
    func converted(_ arguments: String...) throws -> Photo { try converted(arguments) }

    func converted(_ arguments: [String]) throws -> Photo {
        let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).jpg")
        defer { try? FileManager.default.removeItem(at: file) }
        try bytes.write(to: file)
        let convert = try Process.run(
            URL(filePath: "/usr/bin/convert"), arguments: [file.path] + arguments + [file.path])
        convert.waitUntilExit()
        try #require(convert.terminationStatus == 0, "convert \(arguments) failed")
        return try Photo(file)
    }
}

enum Devices {
    static let names = ["water", "power", "panel", "dials", "gauge", "scale", "settings", "volts", "oven", "clock"]
    private static let prepared = Result {
        Dictionary(
            uniqueKeysWithValues: try names.map { ($0, try PreparedTemplate(template($0), photos: [reference($0)])) })
    }

    static func template(_ name: String) throws -> Template {
        try Template(json: Data(contentsOf: folder(name).appending(path: "template.json")))
    }

    static func reference(_ name: String) throws -> Photo { try Photo(folder(name).appending(path: "reference.jpg")) }

    static func read(_ photo: Photo, as names: [String], settings: RecognitionSettings = .init()) throws -> PhotoReading
    {
        try Recognizer(settings: settings).read(photo, templates: names.map { try #require(try prepared.get()[$0]) })
    }

    private static func folder(_ name: String) -> URL {
        (names.prefix(3).contains(name) ? samples.appending(path: "templates") : fixtures).appending(path: name)
    }
}

extension PhotoReading {
    var values: [String?] { fields.map(\.value) }
    var fieldFlags: Set<Flag> { Set(fields.flatMap(\.flags)) }
}
