import FoundationEssentials
import Imaging
import Platform
import ReadoutCore
import Recognition

/// A template with its reference photos.
public struct TemplateBundle: Sendable {
    public var template: Template
    public let photos: [Photo]

    public init(template: Template, photos: [Photo]) {
        self.template = template
        self.photos = photos
    }

    /// From a template file, or a folder with a `template.json`.
    public init(at path: FilePath) throws {
        let file = try path.status()?.isFolder == true ? path / "template.json" : path
        let bytes = try file.read(limit: Template.maximumFileBytes)
        self = try Refusal.at("\(file)") {
            let template = try Template(json: bytes)
            let photos = try template.references.enumerated().map { index, reference in
                do {
                    return try Photo(at: file.parent / FilePath(reference.photo))
                } catch {
                    throw Refusal(Phrase(error)).at(Self.path(of: "photo", inReference: index))
                }
            }
            return TemplateBundle(template: template, photos: photos)
        }
    }

    /// Refuses a template that could not read any photo.
    public func prepared(features: [[UInt8]] = [], lazily: Bool = false) throws -> PreparedTemplate {
        for (index, (reference, photo)) in zip(template.references, photos).enumerated() {
            // A corner that was drawn by hand may stick out a little.
            let (width, height) = (Double(photo.width), Double(photo.height))
            for field in template.fields {
                for point in reference.placements[field.name]?.points ?? []
                where abs(point.x / width - 0.5) > 0.52 || abs(point.y / height - 0.5) > 0.52 {
                    throw Refusal(
                        cause: "point-outside-photo",
                        ["point": point.json.text, "field": field.name, "width": photo.width, "height": photo.height]
                    ).at(Self.path(of: "fields", inReference: index))
                }
            }
        }
        do {
            return try PreparedTemplate(template, photos: photos, features: features, lazily: lazily)
        } catch {
            throw Refusal(Phrase(error)).at("photo")
        }
    }

    /// In a template file, the keys of the first reference stand at the top.
    private static func path(of key: String, inReference index: Int) -> String {
        index == 0 ? key : "references[\(index - 1)].\(key)"
    }

    /// The photos get plain names, since those in the imported file may lead out of the folder.
    public func write(to folder: FilePath) throws -> FilePath {
        try folder.createFolder()
        var named = template
        for (index, photo) in photos.enumerated() {
            let given = FilePath(template.references[index].photo).name.text
            let isUsable =
                (try? SafeName.check(given)) != nil && given != "template.json"
                && !named.references[..<index].contains { $0.photo == given }
            named.references[index].photo =
                isUsable ? given : "reference-\(photo.bytes.sha256.prefix(8)).\(photo.format.rawValue)"
            try (folder / FilePath(named.references[index].photo)).write(photo.bytes)
        }
        try (folder / "template.json").write(Data((named.json.indented() + "\n").utf8))
        return folder / "template.json"
    }
}

extension Photo {
    /// An oversized file is refused without being read.
    public init(at path: FilePath) throws {
        let file = try OpenFile(path)
        guard try file.status().size <= Self.maximumBytes else { throw PhotoError.fileTooLarge }
        try self.init(bytes: file.read(upTo: Self.maximumBytes + 1))
    }
}
