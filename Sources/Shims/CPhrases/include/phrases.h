// The files of Sources/Phrases, built into the program.
#pragma once

#include <stddef.h>

typedef struct {
    const unsigned char *_Nonnull bytes;
    size_t count;
} PhraseFile;

size_t phrase_file_count(void);
PhraseFile phrase_file(size_t index);
