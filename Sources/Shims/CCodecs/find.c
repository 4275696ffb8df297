#define _GNU_SOURCE
#include "codecs.h"

#include <string.h>

ptrdiff_t codec_find(const uint8_t *bytes, size_t count, const char *text) {
    const uint8_t *found = memmem(bytes, count, text, strlen(text));
    return found ? found - bytes : -1;
}
