import Operations
import Platform
import ReadoutCore

extension Route {
    static let round = [
        Route("GET", "/api/round", access: .upload) { request in
            let duties = Dictionary(
                grouping: try request.home.reminders.duties(now: ThisProcess.now), by: \.series?.key)
            let stops = try request.home.catalog().allSeries.filter(\.isInService).map { series in
                let own = duties[series.key] ?? []
                let state = Reminder.Kind.allCases.first { kind in own.contains { $0.kind == kind } }
                return series.json.merging([
                    "state": state?.rawValue, "due": own.compactMap(\.due).first, "missing": own.flatMap(\.missing),
                ])
            }
            return Response(json: ["meters": stops])
        },
        Route("POST", "/api/photos", access: .upload, takesPhoto: true) { request in
            let upload = Upload(
                bytes: request.body, name: request.text("name"), meter: request.text("meter"),
                takenAt: try request.time("taken_at"),
                modifiedAt: try request.time("modified_at")?.timestamp(in: request.home.zone).instant)
            let (record, isNew) = try request.services.inTurn {
                try request.home.intake.receive(upload, examine: request.services.examine)
            }
            Log.info("upload by \(request.token.name): \(isNew ? record.summary : "already record \(record.id)")")
            return Response(
                json: record.json.merging(["duplicate": !isNew, "needs_retake": record.needsRetake]),
                status: isNew ? 201 : 200)
        },
    ]
}

extension Request {
    fileprivate func time(_ name: String) throws -> WrittenTime? {
        try value(name) { try WrittenTime($0 == "now" ? home.zone.timestamp(ThisProcess.now).description : $0) }
    }
}
