import Operations
import ReadoutCore

extension Route {
    static let series = [
        Route("GET", "/api/meters") { request in
            let meters = try request.home.catalog().allSeries.filter { $0.meter != nil || $0.isInService }.map {
                series in
                let (latest, flagged) = try request.home.meters.standing(of: series)
                return series.json.merging([
                    "latest": latest, "flagged": flagged, "account": series.meter?.account(on: request.home.today),
                    "tariff": series.meter?.terms.tariffs.last?.name, "building": series.meter?.terms.building,
                    "flat": series.meter?.terms.flat,
                ])
            }
            return Response(json: ["meters": meters])
        },
        Route("GET", "/api/meters/KEY") { request in
            let (series, home) = (try request.series(), request.home)
            let chart = try request.home.meters.chart(
                of: series, field: request.text("field"), in: request.recordFilter().period)
            let points = chart.points.map { point -> JSON in
                [
                    "record": point.recordID, "taken_at": point.takenAt, "value": point.value,
                    "status": point.status.rawValue, "local_time": point.localTime, "estimated": point.isEstimate,
                ]
            }
            return Response(
                json: series.json.merging([
                    "fields": series.fields.map(\.field).filter(\.isNumeric),
                    "field": chart.field?.name,
                    "points": points, "total": chart.total,
                    "details": try series.meter.map {
                        try MeterTable(home.catalog()).json(of: $0, today: home.today, zone: home.zone)
                    },
                ]))
        },
        Route("GET", "/api/usage") { request in
            try Response(list: request.home.billing.usage(request.usage()), named: "usage")
        },
        Route("GET", "/api/usage.csv") { request in
            let dialect = try request.choice("dialect") ?? request.home.settings.export.dialect
            let zone = request.home.zone
            let text = try request.home.billing.usage(request.usage()).text(opening: dialect.header(UsageRow.headings))
            {
                dialect.line(for: $0, zone: zone)
            }
            return Response(csv: text, name: "usage")
        },
        Route("GET", "/api/usage.xlsx") { request in
            let (usage, ofTotals) = (try request.usage(), request.isTrue("totals"))
            return try Response(download: request.home.statements.usageWorkbook(usage, ofTotals: ofTotals))
        },
        Route("GET", "/api/values") { request in
            try Response(list: request.home.billing.values(request.usage()), named: "values")
        },
        Route("GET", "/api/totals") { request in
            try Response(list: request.home.billing.accountTotals(request.usage()), named: "totals")
        },
        Route("GET", "/api/export.csv") { request in
            var export = ExportRequest(request.home.settings)
            export.filter = try request.recordFilter()
            export.dialect = try request.choice("dialect") ?? export.dialect
            let types = try request.home.exports.deviceTypes(for: export, in: request.home.catalog())
            guard types.count == 1 else { throw Refusal(cause: "export-needs-template") }
            let (header, rows) = try request.home.exports.csvLines(of: types[0], export)
            return Response(csv: rows.text(opening: header) { $0 }, name: types[0].name)
        },
    ]
}

extension Series {
    var json: JSON {
        [
            "key": key, "meter": meter?.code, "template": template?.name, "location": meter?.location,
            "serial": meter?.currentDevice.serial, "medium": medium?.rawValue, "in_service": isInService,
        ]
    }
}

extension Request {
    private static let mostParts = 1000

    func series() throws -> Series { try found { key in try home.catalog().allSeries.first { $0.key == key } } }
    func meter() throws -> Meter { try found { _ in try series().meter } }

    func usage() throws -> UsageRequest {
        guard let start = try value("from", { try WrittenTime($0) }), let end = try value("to", { try WrittenTime($0) })
        else { throw Refusal(cause: "needs-period") }
        guard var usage = UsageRequest(from: start, to: end, zone: home.zone) else {
            throw Refusal(cause: "empty-period.timed")
        }
        let catalog = try home.catalog()
        usage.meterID = try text("meter").map { try catalog.register.meter($0).id }
        usage.typeID = try text("template").map { try catalog.deviceType(named: $0).id }
        usage.unit = try choice("by")
        (usage.interpolates, usage.account) = (isTrue("interpolate"), text("account"))
        usage.scope = try text("building").map(home.catalog().register.building) ?? .everything
        usage.isPerAccount = usage.account != nil
        guard usage.rowCount <= Self.mostParts else {
            throw Refusal(cause: "too-many-parts", ["most": Self.mostParts])
        }
        return usage
    }
}

extension Response {
    fileprivate init(csv: @escaping () throws -> String?, name: String) {
        self.init(downloading: csv, type: "text/csv; charset=utf-8", name: name + ".csv")
    }
}
