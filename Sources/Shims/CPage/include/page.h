// The files of the web page, built into the program.
#pragma once

#include <stddef.h>

typedef struct {
    /// NULL if there is no such file.
    const unsigned char *bytes;
    size_t count;
} PageFile;

PageFile page_file(const char *name);
