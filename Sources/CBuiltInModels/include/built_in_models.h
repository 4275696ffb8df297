// The ONNX files in models/, compiled into the program.
#pragma once

#include <stddef.h>

typedef struct {
    const unsigned char *bytes;
    size_t length;
} BuiltInModel;

BuiltInModel built_in_drums(void);
BuiltInModel built_in_segments(void);
BuiltInModel built_in_print(void);
BuiltInModel built_in_pointer(void);
BuiltInModel built_in_kind(void);
