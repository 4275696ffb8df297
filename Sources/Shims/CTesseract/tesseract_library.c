#include "tesseract_library.h"

const char *tesseract_bind(TesseractLibrary *library) {
    return LATE_BIND("libtesseract.so.5", TESSERACT_FUNCTIONS, library);
}
