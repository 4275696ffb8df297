#include "built_in_models.h"

BuiltInModel built_in_drums(void) {
    static const unsigned char bytes[] = {
#embed "models/drums.onnx"
    };
    return (BuiltInModel){bytes, sizeof bytes};
}

BuiltInModel built_in_segments(void) {
    static const unsigned char bytes[] = {
#embed "models/segments.onnx"
    };
    return (BuiltInModel){bytes, sizeof bytes};
}

BuiltInModel built_in_print(void) {
    static const unsigned char bytes[] = {
#embed "models/print.onnx"
    };
    return (BuiltInModel){bytes, sizeof bytes};
}

BuiltInModel built_in_pointer(void) {
    static const unsigned char bytes[] = {
#embed "models/pointer.onnx"
    };
    return (BuiltInModel){bytes, sizeof bytes};
}

BuiltInModel built_in_kind(void) {
    static const unsigned char bytes[] = {
#embed "models/kind.onnx"
    };
    return (BuiltInModel){bytes, sizeof bytes};
}
