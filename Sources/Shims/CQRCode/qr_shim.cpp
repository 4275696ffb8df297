#include "qr_shim.h"

#define ZX_USE_UTF8
#include <ZXing/BitMatrix.h>
#include <ZXing/MultiFormatWriter.h>
#include <ZXing/ReadBarcode.h>

#include <cstring>

using namespace ZXing;

char *qr_read(const uint8_t *pixels, int width, int height) try {
    DecodeHints hints;
    hints.setFormats(BarcodeFormat::QRCode).setTryHarder(true).setTryRotate(false);
    std::string texts;
    for (const Result &result : ReadBarcodes({pixels, width, height, ImageFormat::RGB}, hints)) {
        if (result.isValid()) texts += result.text() + "\n";
    }
    return strdup(texts.c_str());
} catch (const std::exception &) {
    return nullptr;
}

int qr_write(const char *text, uint8_t *modules) try {
    // Level 6 of 8 is QR's Q, which survives a quarter of the label being dirty.
    BitMatrix matrix = MultiFormatWriter(BarcodeFormat::QRCode)
                           .setEncoding(CharacterSet::UTF8)
                           .setEccLevel(6)
                           .setMargin(0)
                           .encode(std::string(text), 0, 0);
    for (int y = 0; y < matrix.height(); y++) {
        for (int x = 0; x < matrix.width(); x++) *modules++ = matrix.get(x, y);
    }
    return matrix.width();
} catch (const std::exception &) {
    return 0;
}
