import Imaging
import Reading
import ReadoutCore

/// A device with depth lines up poorly from another angle. Then its distinctive spots still show which it is, and a
/// counter that the finder sees where they put the field shows the place.
struct CounterAnchor {
    /// The lettering of another make agrees less than this, even where its counter lines up.
    private static let leastDetailOfSameMake = 0.1

    let references: [Landmarks]
    /// All of one template.
    let recognitions: [Recognition]
    let photo: PhotoPyramid

    /// Those of the `known` locations that have their counter on this row, and then the reference's counter laid on it,
    /// whatever the edges say.
    func locations(on row: TracedRow, among known: [Location]) -> [Location] {
        referencesWithDigits(at: row.place).flatMap { index -> [Location] in
            let landmarks = references[index]
            let lying = known.filter {
                $0.reference == index && landmarks.digits?.lies(on: row, by: $0.view.mapping) == true
            }
            let hasSameLettering = lying.contains { $0.alignment.fit.detail >= Self.leastDetailOfSameMake }
            guard recognitions.contains(where: \.isSurelySameMake) || hasSameLettering else { return [] }
            let laid = landmarks.mappings(onto: row, in: photo.bounds).map { mapping in
                let alignment = Alignment(reference: index, fit: Fit(mapping: mapping, outline: 0, detail: 0))
                return Location(alignment, reference: index, in: photo)
            }
            return (lying + laid).map { location in
                var anchored = location
                anchored.isOnCounter = landmarks.digits?.isAsLong(as: row) == true
                return anchored
            }
        }
    }

    private func referencesWithDigits(at place: RowPlace) -> [Int] {
        let near = recognitions.filter { view in
            guard let band = references[view.reference].digits?.outline else { return false }
            return view.mapping(band).grown(by: view.mapping(band).height).contains(place.center)
        }
        return near.map(\.reference).distinct
    }
}
