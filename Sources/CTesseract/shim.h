#include <tesseract/capi.h>

// From the OpenMP runtime that Tesseract is built with.
void omp_set_max_active_levels(int levels);
