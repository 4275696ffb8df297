// Distinctive spots, by Lowe's method (SIFT). OpenCV's own takes three times as long, since it first doubles the image,
// and visits every pixel round a spot.
#pragma once

#include <opencv2/core.hpp>
#include <vector>

struct Spot {
    // The image at the spot's blur. Its place and blur are in that image's pixels, which are `reduction` times larger.
    cv::Mat1f image;
    cv::Point2f place;
    float blur, reduction, strength;
};

// The strongest first.
std::vector<Spot> strongest_spots(const cv::Mat &grey, size_t limit);
