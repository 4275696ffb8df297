import Inference
import ReadoutCore

extension ModelSet {
    /// The reader for fields of this kind, which uses these models.
    public func reader(for kind: Field.Kind) -> any FieldReader {
        switch kind {
        case .drums: DrumReader(model: drums, pointerModel: pointer)
        case .segments: BoxedTimeReader(numbers: SegmentReader(model: segments))
        case .number: BoxedTimeReader(numbers: PrintReader(model: print))
        case .text: CodeReader(print: PrintReader(model: print), segments: LineReader(model: segments))
        case .needle: NeedleReader(model: pointer)
        }
    }
}
