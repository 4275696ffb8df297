import Imaging
import Operations
import Platform
import ReadoutCore

/// Why a request is not carried out.
struct Failure: Error {
    /// These are stable, and the page has a phrase for each.
    enum Code: String, CaseIterable {
        case unauthorized, forbidden, refused, changed, objections, exists, busy, failed
        case foreign = "foreign-site"
        case notFound = "not-found"
        case lengthRequired = "length-required"
        case tooLarge = "too-large"
        case badPhoto = "bad-photo"

        var status: Int {
            switch self {
            case .refused: 400
            case .unauthorized: 401
            case .forbidden, .foreign: 403
            case .notFound: 404
            case .changed, .exists: 409
            case .lengthRequired: 411
            case .tooLarge: 413
            case .objections, .badPhoto: 422
            case .failed: 500
            case .busy: 503
            }
        }
    }

    let code: Code
    let phrase: Phrase
    let details: JSON

    init(_ code: Code, _ phrase: Phrase, details: JSON = [:]) {
        self.code = code
        self.phrase = phrase
        self.details = details
    }

    /// The message names no command or option, since whoever asked has neither.
    init(_ code: Code, _ refusal: Refusal) {
        self.init(
            code, refusal.phrase, details: ["cause": refusal.reasons.first?.cause.coded, "reasons": refusal.reasons])
    }

    init(_ error: any Error) {
        switch error {
        case let failure as Failure: self = failure
        case let refusal as Refusal: self.init(.refused, refusal)
        case is PhotoError, is UnusablePhoto: self.init(.badPhoto, Phrase(error))
        case let change as RecordChanged:
            self.init(.changed, Phrase(error), details: ["by": change.record.facts.log.last?.author.name])
        default:
            Log.error("serving the page: \(error)")
            self.init((error as? DatabaseError)?.mayPass == true ? .busy : .failed, Phrase(error))
        }
    }
}
