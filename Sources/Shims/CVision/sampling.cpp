// Looks between the pixels of an image. Lining up does little else, and OpenCV's way takes three times as long.
#include <algorithm>
#include <cstring>

#include "guarded.hpp"
#include "vectors.hpp"

namespace {

// Samples are taken in runs of this many: first all their places, then their neighbours, then the blending.
// Apart like this, each step runs on vectors.
constexpr int run = 32;
// A place between two pixels is a whole number of these parts.
constexpr int part_bits = 8, parts = 1 << part_bits;

struct Places {
    // The pixel above and to the left, counted from the image's first.
    int pixel[run];
    // How many parts further on.
    int across[run], down[run];
};

// Beyond the image, its border pixels repeat. A place that is no number counts as 0.
INLINED int pixel_before(float place, int length, int &further) {
    const float last = length - 1, from_first = place > 0 ? place : 0, inside = from_first < last ? from_first : last;
    const int in_parts = int(inside * parts + 0.5f), pixel = std::min(in_parts >> part_bits, length - 2);
    further = in_parts - pixel * parts;
    return pixel;
}

// Where a run of the target's pixels, from `left` in `row`, lies in an image of size `from`.
INLINED void locate(const double *matrix, int left, int row, VisionSize from, Places &places) {
    float start[3], step[3];
    for (int axis = 0; axis < 3; axis++) {
        start[axis] = matrix[3 * axis] * left + matrix[3 * axis + 1] * row + matrix[3 * axis + 2];
        step[axis] = matrix[3 * axis];
    }
    for (int index = 0; index < run; index++) {
        const float scale = 1 / (start[2] + step[2] * index);
        const int x = pixel_before((start[0] + step[0] * index) * scale, from.width, places.across[index]);
        const int y = pixel_before((start[1] + step[1] * index) * scale, from.height, places.down[index]);
        places.pixel[index] = y * from.width + x;
    }
}

// For each place of a run, the pixels to its left and right in one row of the image. Each is fetched in one go, as a
// `Word` that is one byte longer than a pixel and takes that byte from the other.
template <typename Word> struct Neighbours {
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    static constexpr int channels = sizeof(Word) - 1;
    Word left[run], right[run];

    INLINED Neighbours(const uint8_t *pixels, const Places &places) {
        for (int index = 0; index < run; index++) {
            const uint8_t *pair = pixels + size_t(places.pixel[index]) * channels;
            std::memcpy(&left[index], pair, sizeof(Word));
            std::memcpy(&right[index], pair + channels - 1, sizeof(Word));
        }
    }

    // In parts of a level.
    INLINED int between(int index, int channel, int across) const {
        const int first = uint8_t(left[index] >> 8 * channel), second = uint8_t(right[index] >> 8 * (channel + 1));
        return first * parts + (second - first) * across;
    }
};

template <typename Word>
INLINED void warp(const uint8_t *source, VisionSize from, uint8_t *target, VisionSize to, const double *matrix) {
    constexpr int channels = Neighbours<Word>::channels;
    Places places;
    uint8_t blended[run * channels];
    for (int row = 0; row < to.height; row++) {
        for (int left = 0; left < to.width; left += run) {
            locate(matrix, left, row, from, places);
            const Neighbours<Word> above(source, places), below(source + from.width * channels, places);
            for (int index = 0; index < run; index++) {
#pragma unroll
                for (int channel = 0; channel < channels; channel++) {
                    const int upper = above.between(index, channel, places.across[index]);
                    const int lower = below.between(index, channel, places.across[index]);
                    const int mixed = upper * parts + (lower - upper) * places.down[index];
                    blended[index * channels + channel] = (mixed + parts * parts / 2) >> 2 * part_bits;
                }
            }
            target = std::copy_n(blended, std::min(run, to.width - left) * channels, target);
        }
    }
}

INLINED void sample_gradients(const VisionPoint *__restrict gradients, VisionSize size,
                                   const VisionPoint *__restrict points, int count, VisionPoint *__restrict samples) {
    const float last_x = size.width - 1, last_y = size.height - 1;
    for (int index = 0; index < count; index++) {
        const bool is_inside = (points[index].x >= 0.5f) & (points[index].y >= 0.5f) &
                               (points[index].x - 0.5f < last_x) & (points[index].y - 0.5f < last_y);
        const float x = is_inside ? points[index].x - 0.5f : 0, y = is_inside ? points[index].y - 0.5f : 0;
        // The gradients of two pixels side by side.
        typedef float Pair __attribute__((vector_size(16), aligned(4), may_alias));
        const VisionPoint *corner = gradients + int(y) * size.width + int(x);
        const Pair above = *(const Pair *)corner, below = *(const Pair *)(corner + size.width);
        const Pair sides = (above + (below - above) * (y - int(y))) * float(is_inside);
        const float across = x - int(x);
        samples[index] = {sides[0] + (sides[2] - sides[0]) * across, sides[1] + (sides[3] - sides[1]) * across};
    }
}

}  // namespace

bool vision_warp(const uint8_t *source, VisionSize from, uint8_t *target, VisionSize to, const double *matrix) {
    return guarded([&] {
        cv::Mat pixels = image(source, from);
        // Every place needs neighbours on both sides.
        if (std::min(from.width, from.height) < 2) cv::copyMakeBorder(pixels, pixels, 0, 1, 0, 1, cv::BORDER_REPLICATE);
        const VisionSize size = {pixels.cols, pixels.rows, from.channels};
        on_wide_vectors([&] {
            if (size.channels == 1) return warp<uint16_t>(pixels.data, size, target, to, matrix);
            warp<uint32_t>(pixels.data, size, target, to, matrix);
        });
    });
}

void vision_sample_gradients(const void *gradients, VisionSize size, const void *points, int count, void *samples) {
    on_wide_vectors([&] {
        sample_gradients(static_cast<const VisionPoint *>(gradients), size, static_cast<const VisionPoint *>(points),
                         count, static_cast<VisionPoint *>(samples));
    });
}
