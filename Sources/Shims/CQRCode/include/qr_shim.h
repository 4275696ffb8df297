#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { qr_maximum_side = 177 };

/// The text of each QR code in a grey image, each followed by a line feed. The caller frees the result.
char *qr_read(const uint8_t *grey_pixels, int width, int height);

/// The same for the kinds of barcode that carry serials, in a grey image. Bars must run along or across it.
char *barcodes_read(const uint8_t *grey_pixels, int width, int height);

/// The same for a DataMatrix code in the middle of a grey image.
char *data_matrix_read(const uint8_t *grey_pixels, int width, int height);

/// Fills `modules` row by row with 1 for dark, and returns the side's length, or 0 if the text does not fit.
/// `correction` is ZXing's level of error correction, from 0 to 8.
int qr_write(const char *text, int correction, uint8_t *modules);

#ifdef __cplusplus
}
#endif
