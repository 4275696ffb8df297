// The files in Sources/Inference/Models, compiled into the program.
#pragma once

#include <stddef.h>

typedef struct {
    const unsigned char *bytes;
    size_t length;
} BuiltInFile;

typedef struct {
    BuiltInFile weights, card;
} BuiltInModel;

BuiltInModel built_in_drums(void);
BuiltInModel built_in_segments(void);
BuiltInModel built_in_print(void);
BuiltInModel built_in_pointer(void);
BuiltInModel built_in_finder(void);
BuiltInModel built_in_scales(void);
BuiltInFile built_in_judge(void);
