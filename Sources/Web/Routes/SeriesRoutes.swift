import Operations
import ReadoutCore

extension Route {
    static let series = [
        Route("GET", "/api/meters") { request in
            let meters = try request.home.catalog().allSeries.filter { $0.meter != nil || $0.isInService }.map {
                series in
                let (latest, flagged) = try request.home.meters.standing(of: series)
                return series.json.merging(["latest": latest, "flagged": flagged])
            }
            return Response(json: ["meters": meters])
        },
        Route("GET", "/api/meters/KEY") { request in
            let series = try request.found { key in try request.home.catalog().allSeries.first { $0.key == key } }
            let chart = try request.home.meters.chart(
                of: series, field: request.text("field"), in: request.recordFilter().period)
            let points = chart.points.map { point -> JSON in
                [
                    "record": point.recordID, "taken_at": point.takenAt, "value": point.value,
                    "status": point.status.rawValue, "local_time": point.localTime,
                ]
            }
            return Response(
                json: series.json.merging([
                    "fields": series.template.current.fields.map(\.field).filter(\.isNumeric),
                    "field": chart.field?.name,
                    "points": points, "total": chart.total,
                ]))
        },
        Route("GET", "/api/usage") { request in
            let text = try request.usage().text(opening: "{\"usage\":[", separator: ",", closing: "]}\n") {
                $0.json.text
            }
            return Response(streaming: text, type: "application/json")
        },
        Route("GET", "/api/usage.csv") { request in
            let dialect = try request.choice("dialect") ?? request.home.settings.export.dialect
            let zone = request.home.zone
            let text = try request.usage().text(opening: dialect.header(UsageRow.headings)) {
                dialect.line(for: $0, zone: zone)
            }
            return Response(csv: text, name: "usage")
        },
        Route("GET", "/api/export.csv") { request in
            var export = ExportRequest(request.home.settings)
            export.filter = try request.recordFilter()
            export.dialect = try request.choice("dialect") ?? export.dialect
            let templates = try request.home.exports.templates(for: export, in: request.home.catalog())
            guard templates.count == 1 else { throw Refusal("an export is one table; choose it with template") }
            let (header, rows) = try request.home.exports.csvLines(of: templates[0], export)
            return Response(csv: rows.text(opening: header) { $0 }, name: templates[0].name)
        },
    ]
}

extension Series {
    var json: JSON {
        [
            "key": key, "meter": meter?.code, "template": template.shownName, "location": meter?.location,
            "serial": meter?.currentDevice.serial, "medium": medium?.rawValue, "in_service": isInService,
        ]
    }
}

extension Request {
    private static let mostParts = 1000

    fileprivate func usage() throws -> Batches<UsageRow> {
        let filter = try recordFilter()
        guard let first = try date("from"), let end = try date("to") else {
            throw Refusal("from and to are both needed")
        }
        var usage = UsageRequest(period: first..<end)
        (usage.meterID, usage.templateID, usage.unit) = (filter.meterID, filter.templateID, try choice("by"))
        usage.interpolates = text("interpolate") == "true"
        guard usage.rowCount <= Self.mostParts else {
            throw Refusal("the period has more than \(Self.mostParts) parts; shorten it, or choose a longer unit")
        }
        return try home.billing.usage(usage)
    }
}

extension Response {
    fileprivate init(csv: @escaping () throws -> String?, name: String) {
        self.init(downloading: csv, type: "text/csv; charset=utf-8", name: name + ".csv")
    }
}
