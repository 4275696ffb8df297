/// A photo in the archive, and the record that it belongs to.
public struct RecordPhoto: Sendable {
    public let recordID: Int
    public let photo: ArchivedPhoto

    public init(recordID: Int, photo: ArchivedPhoto) { (self.recordID, self.photo) = (recordID, photo) }
}
