// The keyboard of the terminal on standard input, a key or a line at a time.
#pragma once

#include <stdbool.h>

enum {
    /// Ctrl-C, or the terminal is gone.
    KEYBOARD_ENDED = -1,
    /// The Esc key itself, rather than the start of another key's sequence.
    KEYBOARD_ESCAPE = -2,
    KEYBOARD_RESIZED = -3,
};

/// Keys now come one by one and unechoed, on a screen of their own. A fatal signal puts all of it back first.
bool keyboard_take(void);
void keyboard_release(void);

/// A Unicode scalar, or one of the values above.
int keyboard_character(void);
bool keyboard_has_input(void);

/// An edited line, valid until the next. The up arrow recalls `choices`. NULL after Esc, and when `*ended`.
const char *keyboard_line(const char *prompt, const char *const *choices, int count, bool *ended);
