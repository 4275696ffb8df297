import ReadoutCore

/// Reads printed or on-screen numbers and text: with the built-in network where it knows all the characters that the
/// field allows, and with the general engines otherwise or in doubt.
struct PrintReader: FieldReader {
    private static let beyondDoubt = 0.98

    private let region: Quad
    private let site: LineSite
    private let format: any LineFormat
    private let isPlain: Bool
    /// A blot that the reference has too is a part of the device.
    private let mindsBlots: Bool

    init(field: Field, region: Quad, reference: AlignedPhoto) throws {
        self.region = region
        let band = try reference.inkBand(of: region)
        site = try LineSite(region: band, model: BuiltInModels.print.get(), reference: reference)
        mindsBlots = try !reference.hasBlot(in: band)
        if field.kind == .text {
            let text = try TextFormat(pattern: field.pattern)
            (format, isPlain) = (text, text.isPlain)
        } else {
            (format, isPlain) = (NumberFormat(field: field, example: site.example.flatMap(Numeral.init)), true)
        }
    }

    func read(_ view: AlignedPhoto) throws -> Opinion {
        let band = try view.inkBand(of: region)
        var (opinion, text) = try site.read(band, in: view, as: format)
        if mindsBlots, try view.hasBlot(in: band) { opinion.flags.insert(.obscured) }
        if text.contains(.hidden), opinion.ranked.first?.value.contains(.hidden) != false {
            opinion.flags.insert(.obscured)
        }
        return opinion
    }

    func reconsider(_ own: Opinion, _ view: AlignedPhoto, engines: TextEngines) throws -> Opinion {
        // The general engines would skip a covered character, and be sure of the rest.
        let isObscured = own.flags.contains(.obscured)
        if isPlain, isObscured || own.certainty >= Self.beyondDoubt { return own }
        let band = try view.inkBand(of: self.region)
        let region = band.grown(by: 0.05 * band.height)
        let modelled = try engines.textModel()?.read(region, in: view).opinion(in: format)
        if isPlain { return own.weighing(try modelled ?? tesseract(region, view, engines)) }

        var general = try modelled ?? tesseract(region, view, engines)
        if modelled != nil, general.certainty < Self.beyondDoubt {
            general = general.weighing(try tesseract(region, view, engines))
        }
        // The built-in network drops accents, so it may confirm a text but not contradict one.
        if own.ranked.first?.value == general.ranked.first?.value { general = general.weighing(own) }
        general.flags = own.flags.subtracting([.obscured])
        // What it takes for a blot may be a letter that it does not know.
        return isObscured ? general.scaled(by: 0.7) : general
    }

    private func tesseract(_ region: Quad, _ view: AlignedPhoto, _ engines: TextEngines) throws -> Opinion {
        let (lattice, belief) = try engines.tesseract(region, in: view)
        return lattice.opinion(in: format).scaled(by: belief * belief)
    }
}
