#include "heif_library.h"

const char *codec_heif_bind(HeifLibrary *library) { return LATE_BIND("libheif.so.1", HEIF_FUNCTIONS, library); }
