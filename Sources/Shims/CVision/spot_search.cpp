// Finds spots as the peaks in the differences between ever stronger blurs of an image.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <opencv2/imgproc.hpp>

#include "spots.hpp"
#include "vectors.hpp"

namespace {

// The blur doubles in this many steps, which make an octave. Finding peaks takes three more blurs than steps.
constexpr int steps = 3, blurs_in_octave = steps + 3;
// In pixels: the blur that any image has, that of the smallest spots, and that from which an image can be halved.
constexpr float own_blur = 0.5f, finest_blur = 0.8f, blur_for_halving = 3.2f;
// In grey levels. Fainter peaks are noise. The pixel nearest to a peak may be a little fainter than the peak itself.
constexpr float least_contrast = 2.1f, least_pixel_contrast = 0.8f * least_contrast;
// A peak that is this many times sharper across than along is an edge, on which a spot could lie anywhere.
constexpr float edge_ratio = 10;
// In pixels. Nearer to the border, blurs are made up from mirrored pixels.
constexpr int border = 3;

using Differences = std::array<cv::Mat1f, blurs_in_octave - 1>;

// Whether a pixel also stands out from its neighbours in the steps before and after.
bool is_peak(const Differences &differences, int step, int x, int y) {
    const float middle = differences[step](y, x), sign = middle > 0 ? 1 : -1;
    // The same place in the next steps rules most pixels out, so its row comes first.
    for (const int row : {y, y - 1, y + 1}) {
        for (const int other : {step - 1, step + 1}) {
            const float *near = differences[other][row] + x;
            if (std::max({sign * near[-1], sign * near[0], sign * near[1]}) > sign * middle) return false;
        }
    }
    return true;
}

// Finds the peak between the pixels and steps. False if it is faint, lies on an edge, or is nearer to another pixel.
bool measure_peak(const Differences &differences, int step, int x, int y, cv::Vec3f &offset, float &strength) {
    const auto at = [&](cv::Vec3i move) { return differences[step + move[2]](y + move[1], x + move[0]); };
    const cv::Vec3i axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    cv::Vec3f slope;
    cv::Matx33f bend;
    for (int first = 0; first < 3; first++) {
        const cv::Vec3i along = axes[first];
        slope[first] = (at(along) - at(-along)) / 2;
        bend(first, first) = at(along) + at(-along) - 2 * at({});
        for (int second = 0; second < first; second++) {
            const cv::Vec3i across = axes[second];
            bend(first, second) = bend(second, first) =
                (at(along + across) - at(along - across) - at(across - along) + at(-along - across)) / 4;
        }
    }
    const float trace = bend(0, 0) + bend(1, 1), determinant = bend(0, 0) * bend(1, 1) - bend(0, 1) * bend(0, 1);
    if (trace * trace * edge_ratio >= (edge_ratio + 1) * (edge_ratio + 1) * determinant) return false;
    offset = -bend.solve(slope, cv::DECOMP_LU);
    strength = std::abs(at({}) + slope.dot(offset) / 2);
    return strength >= least_contrast && cv::norm(offset, cv::NORM_INF) < 1;
}

// Marks the pixels of a row that stand out from their eight neighbours. It has no branches, so it runs on vectors.
INLINED void mark_flat_peaks(const cv::Mat1f &image, int y, uint8_t *__restrict marks) {
    const float *above = image[y - 1], *row = image[y], *below = image[y + 1];
    for (int x = border, end = image.cols - border; x < end; x++) {
        float highest = least_pixel_contrast, lowest = -highest;
        for (const float other :
             {above[x - 1], above[x], above[x + 1], row[x - 1], row[x + 1], below[x - 1], below[x], below[x + 1]}) {
            highest = other > highest ? other : highest;
            lowest = other < lowest ? other : lowest;
        }
        marks[x] = (row[x] >= highest) | (row[x] <= lowest);
    }
}

// Or the end of the row. Few pixels are marked, and this skips the others many at a time.
int next_mark(const std::vector<uint8_t> &marks, int from) {
    const void *mark = std::memchr(marks.data() + from, 1, marks.size() - from);
    return mark ? static_cast<const uint8_t *>(mark) - marks.data() : marks.size();
}

cv::Mat1f blurred(const cv::Mat1f &image, float from, float to) {
    const float sigma = std::sqrt(to * to - from * from);
    const int side = 2 * int(std::ceil(3 * sigma)) + 1;
    cv::Mat1f result;
    cv::GaussianBlur(image, result, {side, side}, sigma);
    return result;
}

// Adds the spots from this blur to twice as much, and returns the image with that.
cv::Mat1f search_octave(const cv::Mat1f &image, float blur, float reduction, std::vector<Spot> &spots) {
    const auto blur_at = [&](float step) { return blur * std::exp2(step / steps); };
    std::array<cv::Mat1f, blurs_in_octave> blurs = {image};
    Differences differences;
    for (int step = 1; step < blurs_in_octave; step++) {
        blurs[step] = blurred(blurs[step - 1], blur_at(step - 1), blur_at(step));
        cv::subtract(blurs[step], blurs[step - 1], differences[step - 1]);
    }
    std::vector<uint8_t> marks(image.cols);
    for (int step = 1; step <= steps; step++) {
        for (int y = border; y < image.rows - border; y++) {
            on_wide_vectors([&] { mark_flat_peaks(differences[step], y, marks.data()); });
            for (int x = next_mark(marks, 0); x < image.cols; x = next_mark(marks, x + 1)) {
                if (!is_peak(differences, step, x, y)) continue;
                cv::Vec3f offset;
                float strength;
                if (!measure_peak(differences, step, x, y, offset, strength)) continue;
                spots.push_back(
                    {blurs[step], {x + offset[0], y + offset[1]}, blur_at(step + offset[2]), reduction, strength});
            }
        }
    }
    return blurs[steps];
}

cv::Mat1f every_other_pixel(const cv::Mat1f &image) {
    cv::Mat1f half(image.rows / 2, image.cols / 2);
    for (int y = 0; y < half.rows; y++)
        for (int x = 0; x < half.cols; x++) half(y, x) = image(2 * y, 2 * x);
    return half;
}

}  // namespace

std::vector<Spot> strongest_spots(const cv::Mat &grey, size_t limit) {
    std::vector<Spot> spots;
    cv::Mat1f image;
    grey.convertTo(image, CV_32F);
    image = blurred(image, own_blur, finest_blur);
    for (float blur = finest_blur, reduction = 1; std::min(image.rows, image.cols) > 4 * border;) {
        image = search_octave(image, blur, reduction, spots);
        blur *= 2;
        if (blur < blur_for_halving) continue;
        image = every_other_pixel(image);
        blur /= 2;
        reduction *= 2;
    }
    std::stable_sort(spots.begin(), spots.end(), [](auto &one, auto &other) { return one.strength > other.strength; });
    spots.resize(std::min(limit, spots.size()));
    return spots;
}
