import ReadoutCore
import Storage

/// Keeping the formats of devices with no template in step with their records.
extension Ledger {
    /// To be called when what a device's format is learnt from has changed.
    func relearnFormat(of deviceID: DeviceID) { devicesToLearn.insert(deviceID) }

    /// Once a format is known, one more photo that nobody has looked at does not change it.
    func noteBearingOnFormat(of record: Record, in catalog: Catalog) {
        guard let device = record.device, catalog.lacksTemplate(device) else { return }
        let bringsUnit = device.format.unit == nil && record.facts.reading?.result.found?.counter?.unit != nil
        let bringsDials = device.format.dials == nil && record.facts.reading?.result.found?.counter?.dials != nil
        if device.learntFormat.kind == nil || bringsUnit || bringsDials || !record.facts.log.isEmpty {
            relearnFormat(of: device.id)
        }
    }

    /// Stores the formats that have changed, and refreshes their photos. Returns the status that each of these had.
    func learnFormats() throws -> [RecordID: Record.Status] {
        let (catalog, deviceIDs) = (try catalog(), devicesToLearn.sorted())
        var (changed, statuses) = ([MeterID: Meter](), [RecordID: Record.Status]())
        devicesToLearn = []
        for id in deviceIDs {
            guard let meter = catalog.meter(withDevice: id),
                let index = meter.devices.firstIndex(where: { $0.id == id }),
                catalog.lacksTemplate(meter.devices[index])
            else { continue }
            let learning = FormatLearning(transaction: transaction, meter: meter, device: meter.devices[index])
            guard case let format = try learning.format(), format != meter.devices[index].learntFormat else { continue }
            changed[meter.id, default: meter].devices[index].learntFormat = format
            for digest in try transaction.digests(RecordQuery(meterID: meter.id)) {
                statuses[digest.id] = digest.status
            }
        }
        for meter in changed.values { try transaction.save(meter) }
        try statuses.keys.sorted().forEach(refresh)
        for meter in changed.values {
            for device in meter.devices { try rejudge(.device(id: device.id), typeID: device.typeID) }
        }
        return statuses
    }
}
