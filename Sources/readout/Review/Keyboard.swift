import CKeyboard
import Glibc
import ReadoutCore

/// The terminal's keyboard and a screen of its own, for as long as `use` lasts.
struct Keyboard {
    enum Key: Equatable {
        case character(Character)
        case escape
        /// The screen has to be drawn again.
        case redraw
    }

    /// Ctrl-C was pressed, or the terminal is gone.
    struct Ended: Error {}

    private init() {}

    static func use(_ body: (Keyboard) throws -> Void) throws {
        try take()
        defer { keyboard_release() }
        try body(Keyboard())
    }

    var hasInput: Bool { keyboard_has_input() }

    func key() throws -> Key {
        let code = keyboard_character()
        if code == KEYBOARD_ENDED { throw Ended() }
        if code == KEYBOARD_ESCAPE { return .escape }
        guard let scalar = UInt32(exactly: code).flatMap(Unicode.Scalar.init) else { return .redraw }
        switch scalar {
        case "\u{1b}": return try skipSequence()
        case "\u{1a}":
            keyboard_release()
            raise(SIGTSTP)
            try Self.take()
            return .redraw
        default: return .character(Character(scalar))
        }
    }

    /// Nil if it is left empty, or with Esc. The up arrow recalls `choices`.
    func line(_ prompt: String, recalling choices: [String] = []) throws -> String? {
        let copies = choices.map { strdup($0.printable) }
        defer { for copy in copies { free(copy) } }
        var hasEnded = false
        let line = keyboard_line(prompt.printable, copies.map { UnsafePointer($0) }, Int32(copies.count), &hasEnded)
        if hasEnded { throw Ended() }
        return line.flatMap { String(cString: $0).nonBlank }
    }

    private static func take() throws {
        guard keyboard_take() else { throw Refusal(cause: "no-terminal") }
    }

    /// The letter that ends an arrow key's sequence must not count as a command.
    private func skipSequence() throws -> Key {
        let introducer = keyboard_character()
        if introducer == KEYBOARD_ENDED { throw Ended() }
        if "[O".utf8.map(Int32.init).contains(introducer) {
            while hasInput, (0x20..<0x40).contains(keyboard_character()) {}
        }
        return .redraw
    }
}
