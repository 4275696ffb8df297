import Imaging
import Operations
import ReadoutCore

extension Route {
    static let records = [
        Route("GET", "/api/records") { request in
            var query = try request.recordFilter()
            query.statuses = try request.choice("status").map { [$0] } ?? []
            let limit = try request.integer("limit", in: 1...1000) ?? 100
            let offset = try request.integer("offset", in: 0...Int(Int32.max)) ?? 0
            let page = try request.home.records.page(of: query, limit: limit, skipping: offset)
            return Response(json: ["records": page.records.map(\.stamped), "total": page.total])
        },
        Route("GET", "/api/records/ID") {
            Response(json: try $0.record().details(in: $0.home, chosenField: $0.text("field")))
        },
        Route("GET", "/api/sample") { request in
            let count = try request.integer("count", in: 1...1000) ?? 10
            return Response(json: ["records": try request.home.review.sample(count, of: request.recordFilter())])
        },
        Route("GET", "/api/records/ID/photo") { request in
            let (record, side) = (try request.record(), try request.integer("side", in: 16...4096) ?? 1600)
            return try request.services.inTurn {
                try Response(picture: request.photo(of: record).picture(side: side, outlining: record.outlines))
            }
        },
        Route("GET", "/api/records/ID/crop", openTo: [.account]) { request in
            let (record, name) = (try request.record(), request.text("field"))
            let width = try request.integer("width", in: 16...1200) ?? 1200
            let field = name == nil ? record.mainField : record.fields.first { $0.name == name }
            guard let frame = field.flatMap(record.frame) else {
                throw Failure(.notFound, Phrase("failure.field-not-found"))
            }
            return try request.services.inTurn {
                try Response(picture: request.photo(of: record).crop(frame, fitting: (width, width / 2)))
            }
        },
        Route("GET", "/api/records/ID/original") { request in
            let record = try request.record()
            let photo = try request.services.inTurn { try request.photo(of: record) }
            return Response(
                download: photo.bytes, type: "application/octet-stream",
                name: "record-\(record.id).\(photo.format.rawValue)")
        },
    ]
}

extension Request {
    /// To a tenant, another account's record is just as unknown as one that does not exist.
    func record() throws -> Record {
        try found { text in
            guard let id = Int(text).map(RecordID.init) else { return nil }
            let record = try home.records.record(id: id)
            guard token.account.map(record.belongs) ?? true else {
                throw Refusal(cause: "unknown-record", ["record": id])
            }
            return record
        }
    }

    /// The records that `template`, `meter`, `from` and `to` select.
    func recordFilter() throws -> RecordQuery {
        let catalog = try home.catalog()
        let first = try date("from").map { home.zone.instant(on: $0) } ?? .distantPast
        let end = try date("to").map { home.zone.instant(on: $0) } ?? .distantFuture
        guard first < end else { throw Refusal(cause: "empty-period") }
        return RecordQuery(
            typeID: try text("template").map { try catalog.deviceType(named: $0).id },
            meterID: try text("meter").map { try catalog.register.meter($0).id }, period: first..<end)
    }

    func photo(of record: Record) throws -> Photo { try found { _ in try home.records.photo(of: record) } }
}
