// What the files here share in calling OpenCV.
#pragma once

#include <malloc.h>

#include <opencv2/core.hpp>

#include "vision.h"

inline cv::Mat image(const uint8_t *pixels, VisionSize size) {
    return {size.height, size.width, CV_8UC(size.channels), const_cast<uint8_t *>(pixels)};
}

inline void configure() {
    // Photos are read in parallel already.
    cv::setNumThreads(0);
    // Getting fresh pages from the kernel for each working image would take an eighth of the time.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 96 << 20);
}

template <typename Work> bool guarded(Work work) {
    [[maybe_unused]] static const bool configured = (configure(), true);
    try {
        work();
        return true;
    } catch (const std::exception &) {
        return false;
    }
}
