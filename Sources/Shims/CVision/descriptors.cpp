// Plain loops, which the compiler turns into vector instructions; OpenCV's matcher takes five times as long.
#include "vision.h"

#include <cstdlib>

#include "vectors.hpp"

namespace {

INLINED int32_t distance(const uint8_t *first, int first_index, const uint8_t *second, int second_index) {
    first += first_index * VISION_DESCRIPTOR_LENGTH;
    second += second_index * VISION_DESCRIPTOR_LENGTH;
    int32_t sum = 0;
#pragma clang loop unroll(disable) vectorize_width(64)
    for (int index = 0; index < VISION_DESCRIPTOR_LENGTH; index++) sum += std::abs(first[index] - second[index]);
    return sum;
}

INLINED void find_neighbours(const uint8_t *queries, int query_count, const uint8_t *others, int other_count,
                             VisionNeighbour *neighbours) {
    for (int query = 0; query < query_count; query++) {
        VisionNeighbour best = {0, INT32_MAX, INT32_MAX};
        for (int other = 0; other < other_count; other++) {
            const int32_t apart = distance(queries, query, others, other);
            if (apart >= best.second_distance) continue;
            if (apart < best.distance) {
                best = {other, apart, best.distance};
            } else {
                best.second_distance = apart;
            }
        }
        neighbours[query] = best;
    }
}

}  // namespace

void vision_neighbours(const uint8_t *queries, int query_count, const uint8_t *others, int other_count,
                       VisionNeighbour *neighbours) {
    on_wide_vectors([&] { find_neighbours(queries, query_count, others, other_count, neighbours); });
}

void vision_nearest_by_word(const uint8_t *queries, const int32_t *query_words, int query_count, const uint8_t *others,
                            const int32_t *other_words, int other_count, int32_t *distances) {
    on_wide_vectors([&] {
        for (int query = 0, first = 0; query < query_count; query++) {
            while (first < other_count && other_words[first] < query_words[query]) first++;
            for (int other = first; other < other_count && other_words[other] == query_words[query]; other++) {
                const int32_t apart = distance(queries, query, others, other);
                if (apart < distances[query]) distances[query] = apart;
            }
        }
    });
}
