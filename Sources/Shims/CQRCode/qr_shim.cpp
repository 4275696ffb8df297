#include "qr_shim.h"

#define ZX_USE_UTF8
#include <ZXing/BitMatrix.h>
#include <ZXing/MultiFormatWriter.h>
#include <ZXing/ReadBarcode.h>

#include <cstring>

using namespace ZXing;

// ZXing 2.2 renamed it.
#if !__has_include(<ZXing/ReaderOptions.h>)
using ReaderOptions = DecodeHints;
#endif

static void add_text(const Result &result, std::string &texts) {
    if (result.isValid()) texts += result.text() + "\n";
}

static std::string square_codes(const ImageView &image, BarcodeFormats formats) {
    std::string texts;
    ReaderOptions hints;
    hints.setFormats(formats).setTryHarder(true).setTryRotate(false);
    for (const Result &result : ReadBarcodes(image, hints)) add_text(result, texts);
    return texts;
}

// ZXing 1.4 aborts if it meets the same bars twice in one search. So each search stops at its first code, and a few
// bands of the image are searched as well as the whole.
static std::string bar_codes(const ImageView &image) {
    const int bands = 5;
    std::string texts;
    ReaderOptions hints;
    // Retail codes are left out, since they name a product and not one device.
    hints.setFormats(BarcodeFormat::Code128 | BarcodeFormat::Code39 | BarcodeFormat::Code93 | BarcodeFormat::ITF);
    hints.setTryHarder(true).setTryDownscale(false).setMaxNumberOfSymbols(1);
    add_text(ReadBarcode(image, hints.setTryRotate(true)), texts);
    int height = image.height() / bands;
    for (int band = 0; band < bands && height > 0 && !texts.empty(); band++) {
        add_text(ReadBarcode(image.cropped(0, band * height, image.width(), height), hints.setTryRotate(false)), texts);
    }
    return texts;
}

char *qr_read(const uint8_t *grey_pixels, int width, int height) try {
    return strdup(square_codes({grey_pixels, width, height, ImageFormat::Lum}, BarcodeFormat::QRCode).c_str());
} catch (const std::exception &) {
    return nullptr;
}

char *barcodes_read(const uint8_t *grey_pixels, int width, int height) try {
    ImageView image(grey_pixels, width, height, ImageFormat::Lum);
    return strdup((bar_codes(image) + square_codes(image, BarcodeFormat::DataMatrix | BarcodeFormat::QRCode)).c_str());
} catch (const std::exception &) {
    return nullptr;
}

char *data_matrix_read(const uint8_t *grey_pixels, int width, int height) try {
    std::string texts;
    ReaderOptions hints;
    hints.setFormats(BarcodeFormat::DataMatrix).setTryHarder(true).setTryRotate(true);
    add_text(ReadBarcode({grey_pixels, width, height, ImageFormat::Lum}, hints), texts);
    return strdup(texts.c_str());
} catch (const std::exception &) {
    return nullptr;
}

int qr_write(const char *text, int correction, uint8_t *modules) try {
    BitMatrix matrix = MultiFormatWriter(BarcodeFormat::QRCode)
                           .setEncoding(CharacterSet::UTF8)
                           .setEccLevel(correction)
                           .setMargin(0)
                           .encode(std::string(text), 0, 0);
    for (int y = 0; y < matrix.height(); y++) {
        for (int x = 0; x < matrix.width(); x++) *modules++ = matrix.get(x, y);
    }
    return matrix.width();
} catch (const std::exception &) {
    return 0;
}
