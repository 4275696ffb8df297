#pragma once

#include <late_binding.h>
#include <tesseract/capi.h>

// From the OpenMP runtime that Tesseract is built with.
void omp_set_max_active_levels(int levels);

#define TESSERACT_FUNCTIONS(F)                                                                                      \
    F(TessBaseAPICreate) F(TessBaseAPIDelete) F(TessBaseAPISetVariable) F(TessBaseAPIInit2)                         \
    F(TessBaseAPIGetLoadedLanguagesAsVector) F(TessDeleteTextArray) F(TessBaseAPISetPageSegMode)                    \
    F(TessBaseAPISetImage) F(TessBaseAPISetSourceResolution) F(TessBaseAPIGetUTF8Text) F(TessDeleteText)            \
    F(TessBaseAPIMeanTextConf) F(TessBaseAPIClear) F(TessVersion) F(omp_set_max_active_levels)

typedef struct {
    TESSERACT_FUNCTIONS(LATE_MEMBER)
} TesseractLibrary;

/// Returns NULL, or what went wrong.
const char *tesseract_bind(TesseractLibrary *library);
