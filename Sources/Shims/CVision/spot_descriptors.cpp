// Describes each spot by the directions of the edges round it, sampled on a grid that grows and turns with the spot.
#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/core/hal/hal.hpp>

#include "guarded.hpp"
#include "spots.hpp"
#include "vectors.hpp"

namespace {

// A spot is described once for each direction that is nearly as strong as its main one.
constexpr int direction_bins = 36;
constexpr float rival_direction = 0.8f;
// A descriptor has cells in rows and columns, each with the strength of its edges in some directions.
constexpr int cells = 4, cell_directions = 8, samples_in_cell = 4;
static_assert(cells * cells * cell_directions == VISION_DESCRIPTOR_LENGTH);
// In blurs of the spot: the side of a cell, and for its main direction, how far edges count and how far apart they are
// sampled. This many samples reach to where they no longer count.
constexpr float cell_side = 3, direction_spread = 1.5f, direction_spacing = 0.8f;
constexpr int direction_samples = 11;
// No entry of a descriptor counts for more than this share, so that one glaring edge does not decide.
constexpr float largest_entry = 0.2f;

// The image between its pixels, at even steps along a line. The first loop is apart so that it runs on vectors.
template <int count>
INLINED void sample_line(const cv::Mat1f &image, cv::Point2f start, cv::Point2f step, float (&samples)[count]) {
    const float last_x = image.cols - 1.01f, last_y = image.rows - 1.01f, *pixels = image[0];
    const int width = image.cols;
    int offsets[count];
    float across[count], down[count];
    for (int index = 0; index < count; index++) {
        const float x = std::min(std::max(start.x + step.x * index, 0.f), last_x);
        const float y = std::min(std::max(start.y + step.y * index, 0.f), last_y);
        offsets[index] = int(y) * width + int(x);
        across[index] = x - int(x);
        down[index] = y - int(y);
    }
    for (int index = 0; index < count; index++) {
        const float *above = pixels + offsets[index], *below = above + width;
        const float upper = above[0] + (above[1] - above[0]) * across[index];
        const float lower = below[0] + (below[1] - below[0]) * across[index];
        samples[index] = upper + (lower - upper) * down[index];
    }
}

// The edges on a square grid round a spot, turned with it. Those further from the middle count for less.
template <int side> struct Edges {
    static constexpr int count = side * side;
    float strengths[count], degrees[count];

    // `spacing` is in pixels, and `spread` in samples.
    INLINED Edges(const Spot &spot, float spacing, float radians, float spread) {
        const cv::Point2f right = spacing * cv::Point2f(std::cos(radians), std::sin(radians)), down(-right.y, right.x);
        float samples[side + 2][side + 2], across[count], along[count], weights[side];
        const float reach = (side + 1) / 2.f;
        for (int row = 0; row < side + 2; row++)
            sample_line(spot.image, spot.place + down * (row - reach) - right * reach, right, samples[row]);
        for (int index = 0; index < side; index++)
            weights[index] = std::exp(-0.5f * std::pow((index - (side - 1) / 2.f) / spread, 2.f));
        for (int row = 0; row < side; row++) {
            for (int column = 0; column < side; column++) {
                const float weight = weights[row] * weights[column];
                along[row * side + column] = weight * (samples[row + 1][column + 2] - samples[row + 1][column]);
                across[row * side + column] = weight * (samples[row + 2][column + 1] - samples[row][column + 1]);
            }
        }
        cv::hal::magnitude32f(along, across, strengths, count);
        cv::hal::fastAtan32f(across, along, degrees, count, true);
    }
};

// In radians.
INLINED std::vector<float> main_directions(const Spot &spot) {
    const Edges<direction_samples> edges(spot, direction_spacing * spot.blur, 0, direction_spread / direction_spacing);
    std::array<float, direction_bins> votes = {};
    for (int index = 0; index < edges.count; index++) {
        const float bin = edges.degrees[index] * (direction_bins / 360.f), share = bin - int(bin);
        votes[int(bin) % direction_bins] += edges.strengths[index] * (1 - share);
        votes[(int(bin) + 1) % direction_bins] += edges.strengths[index] * share;
    }
    const auto round_about = [](const auto &bins, int bin) { return bins[(bin + direction_bins) % direction_bins]; };
    for (int pass = 0; pass < 2; pass++) {
        const auto rough = votes;
        for (int bin = 0; bin < direction_bins; bin++)
            votes[bin] = round_about(rough, bin - 1) + 2 * rough[bin] + round_about(rough, bin + 1);
    }
    const float least = rival_direction * *std::max_element(votes.begin(), votes.end());
    std::vector<float> directions;
    for (int bin = 0; bin < direction_bins; bin++) {
        const float before = round_about(votes, bin - 1), peak = votes[bin], after = round_about(votes, bin + 1);
        if (peak < least || peak <= before || peak <= after) continue;
        directions.push_back((bin + (before - after) / (2 * (before - 2 * peak + after))) * 2 * M_PI / direction_bins);
    }
    return directions;
}

INLINED void describe(const Spot &spot, float direction, uint8_t *descriptor) {
    // Each edge is shared between the nearest cells and directions, so the grid reaches half a cell beyond them.
    constexpr int side = (cells + 1) * samples_in_cell;
    const Edges<side> edges(spot, cell_side * spot.blur / samples_in_cell, direction, cells * samples_in_cell / 2.f);
    float sums[cells + 2][cells + 2][cell_directions] = {};
    const auto share_of_next_cell = [](int sample) { return (sample % samples_in_cell + 0.5f) / samples_in_cell; };
    for (int row = 0; row < side; row++) {
        float line[cells + 2][cell_directions] = {};
        for (int column = 0; column < side; column++) {
            const float bin = edges.degrees[row * side + column] * (cell_directions / 360.f), turned = bin - int(bin);
            const float strength = edges.strengths[row * side + column], next = strength * share_of_next_cell(column);
            const int cell = column / samples_in_cell, first = int(bin) % cell_directions;
            const int second = (first + 1) % cell_directions;
            line[cell][first] += (strength - next) * (1 - turned);
            line[cell][second] += (strength - next) * turned;
            line[cell + 1][first] += next * (1 - turned);
            line[cell + 1][second] += next * turned;
        }
        for (int cell = 1; cell <= cells; cell++) {
            for (int bin = 0; bin < cell_directions; bin++) {
                sums[row / samples_in_cell][cell][bin] += line[cell][bin] * (1 - share_of_next_cell(row));
                sums[row / samples_in_cell + 1][cell][bin] += line[cell][bin] * share_of_next_cell(row);
            }
        }
    }
    cv::Vec<float, VISION_DESCRIPTOR_LENGTH> entries;
    for (int row = 0; row < cells; row++)
        std::copy_n(sums[row + 1][1], cells * cell_directions, entries.val + row * cells * cell_directions);
    const float most = largest_entry * std::sqrt(entries.dot(entries));
    float total = 1e-3f;
    for (float &entry : entries.val) {
        entry = std::min(entry, most);
        total += entry;
    }
    // Square roots of shares tell descriptors apart better than the shares themselves.
    for (const float entry : entries.val) *descriptor++ = uint8_t(std::min(255.f, 512 * std::sqrt(entry / total)));
}

}  // namespace

int vision_spots(const uint8_t *grey, VisionSize size, int limit, VisionPoint *points, uint8_t *descriptors) {
    int count = 0;
    const bool succeeded = guarded([&] {
        for (const Spot &spot : strongest_spots(image(grey, size), limit)) {
            for (const float direction : on_wide_vectors([&] { return main_directions(spot); })) {
                if (count == limit) return;
                points[count] = {spot.place.x * spot.reduction, spot.place.y * spot.reduction};
                on_wide_vectors([&] { describe(spot, direction, descriptors + count * VISION_DESCRIPTOR_LENGTH); });
                count++;
            }
        }
    });
    return succeeded ? count : -1;
}
