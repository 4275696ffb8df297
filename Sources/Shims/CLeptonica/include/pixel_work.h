// The Leptonica calls that readout uses. Pixels are bytes, row by row without padding.
// Each returns false when Leptonica fails, which with valid arguments means that memory ran out.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// Turns an RGB image clockwise, and then swaps its left and right if asked. `target` has as many bytes as `source`.
bool pixels_turn(const uint8_t *source, int width, int height, int quarter_turns, bool mirror, uint8_t *target);

/// Makes a grey line of print black on white, whatever its colours and light. Strokes are thinner than `widest_stroke`.
/// It fails for a line of less than 3 pixels either way.
bool pixels_binarize_line(const uint8_t *grey, int width, int height, int widest_stroke, uint8_t *target);
