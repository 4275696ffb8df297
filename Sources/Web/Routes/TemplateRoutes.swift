import Imaging
import Operations
import ReadoutCore
import Recognition

extension Route {
    static let templates = [
        Route("GET", "/api/templates") { request in
            Response(json: ["templates": try request.home.catalog().activeTemplates.map(\.overview)])
        },
        Route("GET", "/api/templates/NAME/photo") { request in
            let stored = try request.template()
            return try request.services.inTurn {
                try Response(picture: request.home.templates.bundle(of: stored.current).photos[0].picture(side: 480))
            }
        },
        Route("POST", "/api/templates/NAME/drafts") { request in
            let stored = try request.template()
            let draft = try request.services.inTurn { try request.services.draftEditor.open(stored) }
            return Response(json: draft.json, status: 201)
        },
        Route("POST", "/api/drafts", bodyLimit: Photo.maximumBytes) { request in
            let draft = try request.services.inTurn {
                try request.services.draftEditor.open(Photo(bytes: request.body))
            }
            return Response(json: draft.json, status: 201)
        },
        Route("POST", "/api/records/ID/drafts") { request in
            let record = try request.record()
            let draft = try request.services.inTurn { try request.services.draftEditor.open(request.photo(of: record)) }
            return Response(json: draft.json, status: 201)
        },
        Route("POST", "/api/drafts/ID/mirror") { request in
            let original = try request.draft()
            let draft = try request.services.inTurn { try request.services.draftEditor.open(original.photo.mirrored()) }
            return Response(json: draft.json, status: 201)
        },
        Route("GET", "/api/drafts/ID/photo") { request in
            let draft = try request.draft()
            guard let left = try request.integer("x", in: 0...draft.photo.width - 1),
                let top = try request.integer("y", in: 0...draft.photo.height - 1)
            else { return try Response(picture: request.services.inTurn(draft.overview)) }
            return try Response(picture: request.services.inTurn { try draft.tile(left: left, top: top) })
        },
        Route("POST", "/api/drafts/ID/search") { request in
            let value = try request.json(keys: "value")["value"]?.string()
            let values = try request.services.draftEditor.search(request.draft(), for: value).map { found -> JSON in
                [
                    "value": found.value, "label": found.label,
                    "field": found.field.json.merging(found.placement.json),
                ]
            }
            return Response(json: ["findings": values])
        },
        Route("POST", "/api/drafts/ID/reading") { request in
            let template = try Template(request.json(keys: "template").required("template").value)
            let reading = try request.services.inTurn {
                try request.services.draftEditor.read(request.draft(), with: template)
            }
            return Response(json: ["flags": reading.flags, "fields": reading.fields])
        },
        Route("POST", "/api/drafts/ID/template") { request in
            let (draft, body) = (try request.draft(), try request.json(keys: "template", "renamed"))
            let template = try Template(body.required("template").value)
            if let other = try? request.home.catalog().template(named: template.name), other.id != draft.origin?.id {
                throw Failure(.exists, Phrase("failure.template-exists", ["template": other.name]))
            }
            let stored = try request.services.inTurn {
                try request.services.draftEditor.save(
                    draft, as: template, renaming: body["renamed"]?.texts() ?? [], by: request.author)
            }
            return Response(json: stored.overview, status: 201)
        },
    ]
}

extension Request {
    fileprivate func template() throws -> StoredTemplate { try found { try home.catalog().template(named: $0) } }
    fileprivate func draft() throws -> Draft { try found(services.draftEditor.draft) }
}

extension StoredTemplate {
    var overview: JSON {
        [
            "name": name, "version": current.number, "references": current.template.references.count,
            "fields": current.template.fields,
        ]
    }
}

extension Draft {
    fileprivate var json: JSON {
        [
            "id": id, "width": photo.width, "height": photo.height, "tile": Self.tileSide,
            "template": origin?.current.template,
        ]
    }
}
