// The files of the web page, built into the program.
#pragma once

#include <stddef.h>

typedef struct {
    const char *_Nonnull name;
    const unsigned char *_Nonnull bytes;
    size_t count;
} PageFile;

size_t page_file_count(void);
PageFile page_file(size_t index);
