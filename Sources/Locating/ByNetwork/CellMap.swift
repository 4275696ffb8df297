import Imaging
import Inference
import Reading
import ReadoutCore

/// What `finder` or `scales` answers for one part of a photo: a set of numbers for each cell of a grid.
struct CellMap {
    /// In pixels of the input: the side of a cell, and what each side must be a multiple of, since the networks halve
    /// their input five times.
    private static let cellSize = 8
    private static let sizeStep = 32

    /// From the grid, in cells, to the coordinates of the view.
    let toView: Homography
    private let output: ModelOutput
    private let columns: Int

    /// `scale` is the pixels of the input for each of the view's units. The area grows to a size that the network takes.
    init(of area: RowPlace, in view: PhotoView, scale: Double, by model: Model) throws {
        let width = Self.side(holding: area.length * scale)
        let height = Self.side(holding: area.height * scale)
        let box = area.box(length: Double(width) / scale, height: Double(height) / scale)
        output = try model.run(view.crop(box, width: width, height: height))
        columns = width / Self.cellSize
        let grid = Quad(left: 0, top: 0, right: Double(columns), bottom: Double(height / Self.cellSize))
        toView = Homography(from: grid, to: box)
    }

    /// Row by row.
    var cells: Range<Int> { 0..<output.steps }
    var answers: Range<Int> { 0..<output.classes }

    subscript(cell: Int, answer: Int) -> Double { Double(output[cell, answer]) }

    func center(of cell: Int) -> Point { Point(x: Double(cell % columns) + 0.5, y: Double(cell / columns) + 0.5) }

    /// The cell and the eight round it.
    func neighbours(of cell: Int) -> [Int] {
        let sideways = (-1...1).filter { (0..<columns).contains(cell % columns + $0) }
        return [-columns, 0, columns].flatMap { down in sideways.map { cell + down + $0 } }.filter(cells.contains)
    }

    private static func side(holding length: Double) -> Int {
        max(1, Int((length / Double(sizeStep)).rounded(.up))) * sizeStep
    }
}

extension RowPlace {
    /// An upright box as an area to look at.
    init(filling box: Quad) {
        self.init(center: box.center, direction: Point(x: 1, y: 0), length: box.width, height: box.height, pitch: 1)
    }
}
