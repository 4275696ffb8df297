import ReadoutCore
import Storage

/// Moves the readings of a device that had no template to the counter of the one that it is given.
struct TemplateMove {
    private let template: StoredTemplate
    private let counter: StoredField
    /// As they stood before the move.
    private let records: [Record]

    /// Nil unless saving `meter` is such a move. It refuses a template that cannot continue the readings.
    init?(of meter: Meter, in catalog: Catalog, transaction: Transaction) throws {
        guard let old = catalog.register.meter(id: meter.id), old.devices.count == meter.devices.count,
            catalog.lacksTemplate(old.currentDevice), let template = catalog.template(id: meter.currentDevice.typeID)
        else { return nil }
        records = try transaction.records(RecordQuery(meterID: meter.id)).filter {
            $0.device?.id == old.currentDevice.id
        }
        guard !records.isEmpty else { return nil }
        let before = catalog.plainCounter
        guard let counter = DeviceType(template).counter(continuing: before.counters[0], of: before) else {
            throw Refusal(
                cause: "no-single-counter",
                ["template": template.name, "meter": meter.code, "field": FoundCounter.fieldName])
        }
        if let unit = old.currentDevice.format.unit, !UnitSymbol.agree(unit, counter.field.unit) {
            throw Refusal(
                cause: "template-unit-differs",
                ["meter": meter.code, "unit": unit, "template": template.name, "other": counter.field.unit ?? ""])
        }
        (self.template, self.counter) = (template, counter)
    }

    /// A photo with a doubtful value is left behind, so that it is still reviewed.
    func carryRecords(in ledger: Ledger, by author: Author) throws {
        for record in records {
            guard let field = record.fields.first, let value = field.value, let meter = record.meter,
                field.isSettled || field.isChosenByHistory || field.reading?.flags.isEmpty ?? true
            else {
                try ledger.refresh(record.id)
                continue
            }
            let action: Decision.Action = field.isSettled && record.status != .rejected ? .accept : .enter
            try ledger.append(
                [
                    Decision(.enter, template: template, by: author),
                    Decision(.enter, .meter, old: meter.code, new: meter.code, target: .meter(meter.id), by: author),
                    Decision(action, .field(id: counter.id), old: value, new: value, by: author),
                ], to: record.id)
        }
    }
}
