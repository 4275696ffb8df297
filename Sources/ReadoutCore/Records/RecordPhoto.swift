/// A photo in the archive, and the record that it belongs to.
public struct RecordPhoto: Sendable {
    public let recordID: RecordID
    public let photo: ArchivedPhoto

    public init(recordID: RecordID, photo: ArchivedPhoto) { (self.recordID, self.photo) = (recordID, photo) }
}
