import Operations
import Platform
import ReadoutCore

extension Route {
    static let meters = [
        Route("GET", "/api/overview") { Response(json: try $0.overview()) },
        Route("POST", "/api/meters") { request in
            let body = try request.json(keys: "id", "details")
            let meter = try request.home.meters.add(body.required("id").string(), MeterChange(body["details"]))
            return try Response(json: request.json(ofMeter: meter.code), status: 201)
        },
        Route("POST", "/api/meters/KEY") { request in
            let (meter, body) = (try request.meter(), try request.json(keys: "id", "details"))
            var change = try MeterChange(body["details"])
            change.newCode = try body["id"]?.string()
            return try Response(json: request.json(ofMeter: request.home.meters.edit(meter.code, change).code))
        },
        Route("POST", "/api/meters/KEY/acknowledgement") { request in
            let alarms = try request.home.reminders.acknowledgeAlarms(of: request.series(), by: request.author)
            return Response(json: ["alarms": alarms])
        },
        Route("POST", "/api/meters/KEY/service") { request in
            let series = try request.series()
            let body = try request.json(keys: "field", "time")
            let fields = try request.home.reminders.noteService(
                of: series, field: body["field"]?.string(), time: body["time"]?.string(), by: request.author)
            return Response(json: ["fields": fields], status: 201)
        },
        Route("POST", "/api/meters/KEY/replacement") { request in
            let (meter, body) = (
                try request.meter(), try request.json(keys: "time", "closing", "opening", "details", "note")
            )
            var replacement = Replacement()
            (replacement.time, replacement.device) = (try body["time"]?.string(), try MeterChange(body["details"]))
            (replacement.closing, replacement.opening) = (
                try body["closing"]?.texts() ?? [], try body["opening"]?.texts() ?? []
            )
            let author = try request.author(of: body)
            let earlier = try replacement.time.flatMap {
                try request.home.review.earlierEntry(
                    of: meter.code, values: replacement.closing, time: $0, origin: .closing, by: author)
            }
            let records = try earlier.map { [$0] } ?? request.home.meters.replace(meter.code, replacement, by: author)
            return Response(json: ["records": records], status: earlier == nil ? 201 : 200)
        },
        Route("DELETE", "/api/meters/KEY/replacement") { request in
            let meter = try request.meter()
            try request.home.meters.undoReplacement(of: meter.code, by: request.author)
            return try Response(json: request.json(ofMeter: meter.code))
        },
    ]
}

extension MeterChange {
    /// From texts under the names of an import's columns.
    fileprivate init(_ details: KeyReader?) throws {
        self.init()
        try details?.allow(keys: Key.allCases.map(\.rawValue))
        for key in Key.allCases { texts[key] = try details?[key.rawValue]?.string() }
    }
}

extension Request {
    fileprivate func json(ofMeter code: String) throws -> JSON {
        let catalog = try home.catalog()
        let meter = try catalog.register.meter(code)
        return MeterTable(catalog).json(of: meter, today: home.today, zone: home.zone).merging([
            "key": catalog.series(of: meter).key
        ])
    }

    /// What needs attention, and how far the set-up has come.
    fileprivate func overview() throws -> JSON {
        let stops = try home.reminders.round(now: ThisProcess.now) { $0.meter != nil }
        let (status, tariffs) = (try home.upkeep.status(), Set(try home.tariffs.all().map { $0.tariff.lowercased() }))
        let billed = stops.map(\.series).filter {
            $0.meter?.account(on: home.today) != nil && !$0.counters.isEmpty
        }
        let sharers = try home.costs.needingNoTariff(billed.compactMap(\.meter))
        let unpriced = billed.filter { series in
            guard let meter = series.meter, let tariff = meter.terms.tariffs.last else {
                return !sharers.contains(series.meter?.id ?? .unsaved)
            }
            return !tariffs.contains(tariff.name.lowercased())
        }
        let found = try home.reminders.news(now: ThisProcess.now)
        let byUrgency: [Reminder] = Reminder.Kind.allCases.flatMap { kind in found.filter { $0.kind == kind } }
        let news: [JSON] = byUrgency.map { $0.json.merging(["key": $0.series?.key]) }
        return [
            "meters": stops.count, "done": stops.count(where: \.progress.isDone),
            "overdue": stops.count { $0.turn?.kind == .overdue && !$0.progress.isDone },
            "nobody_home": stops.count { $0.progress == .nobodyHome }, "records": status.records,
            "flagged": status.flagged,
            "failed": status.failed, "backlog": status.backlog, "troubles": status.troubles, "news": news,
            "tariffs": tariffs.count, "billed": billed.count,
            "unpriced": unpriced.map {
                ["key": $0.key, "meter": $0.name, "tariff": $0.meter?.terms.tariffs.last?.name] as JSON
            },
            "quality": try home.review.quality(),
            "has_sender": try home.statements.letterhead().sender != nil,
            "closed_until": try home.billing.closedPeriods().last?.dates.upperBound,
        ]
    }
}
