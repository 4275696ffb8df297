import Imaging
import Operations
import Platform
import ReadoutCore

extension Route {
    static let round = [
        Route("GET", "/api/round", openTo: [.upload, .account]) { request in
            let (key, account, today) = (request.text("key"), request.token.account, request.home.today)
            let stops = try request.home.reminders.round(now: ThisProcess.now) { series in
                key ?? series.key == series.key
                    && account.map { series.meter?.isBilled(to: $0, on: today) == true } ?? true
            }
            return Response(json: ["meters": stops.map(request.json)])
        },
        Route("POST", "/api/photos", openTo: [.upload, .account], bodyLimit: Photo.maximumBytes) { request in
            var upload = Upload(
                bytes: request.body, name: request.text("name"), meter: request.text("meter"),
                takenAt: try request.time("taken_at"),
                modifiedAt: try request.time("modified_at")?.timestamp(in: request.home.zone).instant)
            upload.account = request.token.account
            upload.senderName = request.token.name
            upload.typedValue = request.text("value")
            let (record, isNew) = try request.services.inTurn {
                try request.home.intake.receive(upload, examine: request.services.examine)
            }
            Log.info("upload by \(request.token.name): \(isNew ? record.summary : "already record \(record.id)")")
            if let account = upload.account, !record.belongs(toAccount: account) {
                return Response(json: Record.jsonOfStranger, status: 201)
            }
            let shown =
                upload.account == nil ? record.json.merging(["needs_retake": record.needsRetake]) : record.jsonForTenant
            return Response(json: shown.merging(["duplicate": !isNew]), status: isNew ? 201 : 200)
        },
        Route("POST", "/api/readings") { request in
            let body = try request.json(keys: "meter", "values", "time", "estimate", "note")
            let (name, values) = (try body.required("meter").string(), try body.required("values").texts())
            let (time, isEstimate, author) = (
                try body["time"]?.string(), try body["estimate"]?.bool() ?? false, try request.author(of: body)
            )
            guard !values.isEmpty else { throw Refusal(cause: "no-values") }
            let review = request.home.review
            let earlier = try time.flatMap {
                try review.earlierEntry(
                    of: name, values: values, time: $0, origin: isEstimate ? .estimated : .manual, by: author)
            }
            let record =
                try earlier
                ?? review.addReading(of: name, values: values, time: time, isEstimate: isEstimate, by: author).records[
                    0]
            return Response(json: record.json, status: earlier == nil ? 201 : 200)
        },
        Route("POST", "/api/meters/KEY/missed") { request in
            let (meter, body) = (try request.meter(), try request.json(keys: "time", "note"))
            try request.home.reminders.noteMissedVisit(
                to: meter.code, time: body["time"]?.string(), by: request.author(of: body))
            return Response(json: [:], status: 201)
        },
    ]
}

extension Request {
    /// With the body's `note`.
    func author(of body: KeyReader) throws -> Author {
        var signed = author
        signed.note = try body["note"]?.string().nonBlank
        return signed
    }

    /// In an address, the + of an offset stands for a space unless it is escaped.
    fileprivate func time(_ name: String) throws -> WrittenTime? {
        try value(name) { text in
            guard text != "now" else { return try WrittenTime(home.zone.timestamp(ThisProcess.now).description) }
            return try WrittenTime(text.replacing(/(:\d\d(?:[.,]\d+)?) (\d\d(?::?\d\d)?)$/) { "\($0.1)+\($0.2)" })
        }
    }

    /// An upload-only token learns no readings and no names, and a tenant only their own.
    fileprivate func json(of stop: RoundStop) -> JSON {
        let duties = home.reminders.duties(at: stop)
        let state = Reminder.Kind.allCases.first { kind in duties.contains { $0.kind == kind } }
        guard let account = token.account else {
            let common = stop.series.json.merging([
                "state": state?.rawValue, "due": stop.turn?.due, "missing": stop.turn?.missing ?? [],
                "progress": stop.progress.rawValue,
            ])
            return token.access == .full ? common.merging(details(of: stop)) : common
        }
        let (lastRead, lastTry) = (stop.lastRead, stop.lastTry)
        let isOthers = (lastTry ?? lastRead)?.belongs(toAccount: account) == false || stop.progress == .nobodyHome
        return stop.series.json.merging([
            "progress": (isOthers ? .left : stop.progress).rawValue,
            "last_read": lastRead.flatMap { $0.belongs(toAccount: account) ? $0.jsonForTenant : nil },
            "last_try": lastTry.flatMap { $0.belongs(toAccount: account) ? $0.jsonForTenant : nil },
        ])
    }

    private func details(of stop: RoundStop) -> JSON {
        let visit = stop.missedVisit.map {
            ["at": home.zone.timestamp($0.instant), "by": $0.by, "note": $0.note] as JSON
        }
        let fields = stop.series.fields.map(\.field).filter { $0.isNumeric && !$0.identifies }
        return [
            "account": stop.series.meter?.account(on: home.today), "last_read": stop.lastRead?.briefJSON,
            "last_try": stop.lastTry?.briefJSON, "missed": visit, "building": stop.series.meter?.terms.building,
            "flat": stop.series.meter?.terms.flat,
            "fields": fields.map { ["name": $0.name, "unit": $0.unit, "cumulative": $0.cumulative] as JSON },
        ]
    }
}
