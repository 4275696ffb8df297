#include <leptonica/allheaders.h>

#include "pixel_work.h"

// Leptonica keeps four bytes a pixel, and turns into a new image. Tile by tile, that needs next to no memory beside the
// photo, and stays in the processor's cache.
enum { TILE_SIDE = 128, CHANNELS = 3 };

typedef struct {
    int left, top, width, height;
} Area;

static PIX *cut(const uint8_t *image, int image_width, Area tile) {
    PIX *pix = pixCreateNoInit(tile.width, tile.height, 32);
    if (!pix) return NULL;
    l_uint32 *word = pixGetData(pix);
    for (int y = 0; y < tile.height; y++) {
        const uint8_t *pixel = image + ((size_t)(tile.top + y) * image_width + tile.left) * CHANNELS;
        for (int x = 0; x < tile.width; x++, pixel += CHANNELS) {
            *word++ = (l_uint32)pixel[0] << L_RED_SHIFT | pixel[1] << L_GREEN_SHIFT | pixel[2] << L_BLUE_SHIFT;
        }
    }
    return pix;
}

static void paste(PIX *pix, uint8_t *image, int image_width, Area tile) {
    const l_uint32 *word = pixGetData(pix);
    for (int y = 0; y < tile.height; y++) {
        uint8_t *pixel = image + ((size_t)(tile.top + y) * image_width + tile.left) * CHANNELS;
        for (int x = 0; x < tile.width; x++, pixel += CHANNELS) {
            l_uint32 colour = *word++;
            pixel[0] = (uint8_t)(colour >> L_RED_SHIFT);
            pixel[1] = (uint8_t)(colour >> L_GREEN_SHIFT);
            pixel[2] = (uint8_t)(colour >> L_BLUE_SHIFT);
        }
    }
}

/// Where a tile of `whole` ends up.
static Area moved(Area tile, Area whole, int quarter_turns, bool mirror) {
    for (int turn = 0; turn < quarter_turns; turn++) {
        tile = (Area){whole.height - tile.top - tile.height, tile.left, tile.height, tile.width};
        whole = (Area){0, 0, whole.height, whole.width};
    }
    if (mirror) tile.left = whole.width - tile.left - tile.width;
    return tile;
}

bool pixels_turn(const uint8_t *source, int width, int height, int quarter_turns, bool mirror, uint8_t *target) {
    Area whole = {0, 0, width, height};
    int target_width = moved(whole, whole, quarter_turns, mirror).width;
    for (int top = 0; top < height; top += TILE_SIDE) {
        for (int left = 0; left < width; left += TILE_SIDE) {
            Area tile = {left, top, L_MIN(TILE_SIDE, width - left), L_MIN(TILE_SIDE, height - top)};
            PIX *stored = cut(source, width, tile);
            PIX *turned = stored ? pixRotateOrth(stored, quarter_turns) : NULL;
            pixDestroy(&stored);
            if (!turned) return false;
            if (mirror) pixFlipLR(turned, turned);
            paste(turned, target, target_width, moved(tile, whole, quarter_turns, mirror));
            pixDestroy(&turned);
        }
    }
    return true;
}
