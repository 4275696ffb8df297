#include <leptonica/allheaders.h>

#include "pixel_work.h"

// In pixels: enough to take out noise and the grid of a screen, and too little to close the gaps between strokes.
enum { SMOOTHING_RADIUS = 1 };
// Leptonica refuses smaller tiles for Otsu's threshold.
enum { LEAST_TILE_SIDE = 16 };

// Leptonica would print to stderr, where readout's own messages go. Given NULL, its calls return NULL, so a failure
// passes down a chain of them, and only the last needs a check.
__attribute__((constructor)) static void silence_leptonica(void) { setMsgSeverity(L_SEVERITY_NONE); }

/// Each pixel's mean with its neighbours. Over so many, pixBlockconv is too far off near the borders.
static PIX *local_means(PIX *pix, int radius) {
    int across = L_MIN(radius, pixGetWidth(pix) - 1), down = L_MIN(radius, pixGetHeight(pix) - 1);
    PIX *framed = pixAddMirroredBorder(pix, across + 1, across + 1, down + 1, down + 1);
    PIX *means = pixWindowedMean(framed, across, down, true, true);
    pixDestroy(&framed);
    return means;
}

static PIX *smoothed(const uint8_t *grey, int width, int height) {
    PIX *pix = pixCreate(width, height, 8);
    if (!pix) return NULL;
    for (int y = 0; y < height; y++) {
        l_uint32 *row = pixGetData(pix) + y * pixGetWpl(pix);
        for (int x = 0; x < width; x++) SET_DATA_BYTE(row, x, grey[y * width + x]);
    }
    PIX *smooth = pixBlockconv(pix, SMOOTHING_RADIUS, SMOOTHING_RADIUS);
    pixDestroy(&pix);
    return smooth;
}

/// The root mean square of what `first` is lighter than `second`.
static float excess(PIX *first, PIX *second) {
    float size = 0;
    PIX *difference = pixSubtractGray(NULL, first, second);
    pixGetAverageMasked(difference, NULL, 0, 0, 1, L_ROOT_MEAN_SQUARE, &size);
    pixDestroy(&difference);
    return size;
}

/// Ink covers less than the background does, so it lies further from the mean of its neighbourhood.
static bool has_light_ink(PIX *line, int radius) {
    PIX *means = local_means(line, radius);
    bool is_light = excess(line, means) > excess(means, line);
    pixDestroy(&means);
    return is_light;
}

bool pixels_binarize_line(const uint8_t *grey, int width, int height, int widest_stroke, uint8_t *target) {
    PIX *line = smoothed(grey, width, height);
    if (!line) return false;
    // A top-hat keeps what is thinner than its brick, and so drops shadows and the edges of a box.
    int polarity = has_light_ink(line, widest_stroke) ? L_TOPHAT_WHITE : L_TOPHAT_BLACK;
    PIX *strokes = pixTophat(line, widest_stroke, widest_stroke, polarity);
    PIX *dark_on_light = pixInvert(NULL, strokes);
    PIX *ink = NULL;
    pixOtsuAdaptiveThreshold(
        dark_on_light, L_MAX(LEAST_TILE_SIDE, width), L_MAX(LEAST_TILE_SIDE, height), 0, 0, 0, NULL, &ink);
    bool done = ink != NULL;
    for (int y = 0; done && y < height; y++) {
        l_uint32 *row = pixGetData(ink) + y * pixGetWpl(ink);
        for (int x = 0; x < width; x++) target[y * width + x] = GET_DATA_BIT(row, x) ? 0 : 255;
    }
    pixDestroy(&ink);
    pixDestroy(&dark_on_light);
    pixDestroy(&strokes);
    pixDestroy(&line);
    return done;
}
