import Operations
import ReadoutCore

extension Route {
    static let flats = [
        Route("GET", "/api/flats") { request in
            let all = try request.home.flats.all(in: request.text("building"))
            return Response(json: ["flats": all.map { $0.json(today: request.home.today).merging(["meters": $1]) }])
        },
        Route("POST", "/api/flats") { request in
            let body = try request.json(keys: "flat", "building", "name", "area", "persons", "persons_from")
            var details = FlatChange()
            details.newName = try body["name"]?.string()
            details.area = try body["area"]?.string()
            details.persons = try body.persons()
            details.personsFrom = try body["persons_from"]?.parsed { try CivilDate(parsing: $0) }
            let flat = try request.home.flats.edit(
                body.required("flat").string(), in: body["building"]?.string(), details)
            return Response(json: flat.json(today: request.home.today))
        },
        Route("DELETE", "/api/flats") { request in
            guard let name = request.text("flat") else { throw Refusal(cause: "needs-flat") }
            try request.home.flats.remove(name, in: request.text("building"))
            return Response(json: [:])
        },
        Route("POST", "/api/buildings") { request in
            let body = try request.json(keys: "building", "name")
            try request.home.flats.renameBuilding(
                body.required("building").string(), to: body.required("name").string())
            return Response(json: [:])
        },
        Route("POST", "/api/moves") { request in
            let body = try request.json(keys: "flat", "building", "meter", "move", "replaces")
            return Response(json: ["meters": try request.home.flats.apply(body).meters])
        },
    ]
}

extension FlatOperations {
    /// `move` alone adds one, `replaces` alone takes one back, and both correct one.
    fileprivate func apply(_ body: KeyReader) throws -> MoveOutcome {
        let premises: Premises =
            if let meter = body["meter"] {
                .meter(try meter.string())
            } else {
                .flat(try body.required("flat").string(), building: try body["building"]?.string())
            }
        guard let keys = body["move"] else {
            let day = try body.required("replaces").firstDay()
            return try takeBackMove(of: premises) { $0.since == day }
        }
        try keys.allow(keys: ["account", "from", "persons"])
        let account = try keys["account"]?.string().nonBlank
        if let old = body["replaces"] {
            let new = Tenancy(account: account, since: try keys.required("from").firstDay())
            return try correctMove(of: premises, on: old.firstDay(), to: new, persons: keys.persons())
        }
        let day = try keys.required("from").parsed { try CivilDate(parsing: $0) }
        return try move(premises, to: account, on: day, persons: keys.persons())
    }
}

extension KeyReader {
    /// Nil for the word "start".
    fileprivate func firstDay() throws -> CivilDate? { try parsed { $0 == "start" ? nil : try CivilDate(parsing: $0) } }

    fileprivate func persons() throws -> Int? { try self["persons"]?.integer(in: 0...Flat.mostPersons) }
}
