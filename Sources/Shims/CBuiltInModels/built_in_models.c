#include "built_in_models.h"

BuiltInModel built_in_drums(void) {
    static const unsigned char weights[] = {
#embed "../../Inference/Models/drums.onnx"
    };
    static const unsigned char card[] = {
#embed "../../Inference/Models/drums.json"
    };
    return (BuiltInModel){{weights, sizeof weights}, {card, sizeof card}};
}

BuiltInModel built_in_segments(void) {
    static const unsigned char weights[] = {
#embed "../../Inference/Models/segments.onnx"
    };
    static const unsigned char card[] = {
#embed "../../Inference/Models/segments.json"
    };
    return (BuiltInModel){{weights, sizeof weights}, {card, sizeof card}};
}

BuiltInModel built_in_print(void) {
    static const unsigned char weights[] = {
#embed "../../Inference/Models/print.onnx"
    };
    static const unsigned char card[] = {
#embed "../../Inference/Models/print.json"
    };
    return (BuiltInModel){{weights, sizeof weights}, {card, sizeof card}};
}

BuiltInModel built_in_pointer(void) {
    static const unsigned char weights[] = {
#embed "../../Inference/Models/pointer.onnx"
    };
    static const unsigned char card[] = {
#embed "../../Inference/Models/pointer.json"
    };
    return (BuiltInModel){{weights, sizeof weights}, {card, sizeof card}};
}

BuiltInModel built_in_kind(void) {
    static const unsigned char weights[] = {
#embed "../../Inference/Models/kind.onnx"
    };
    static const unsigned char card[] = {
#embed "../../Inference/Models/kind.json"
    };
    return (BuiltInModel){{weights, sizeof weights}, {card, sizeof card}};
}

BuiltInModel built_in_finder(void) {
    static const unsigned char weights[] = {
#embed "../../Inference/Models/finder.onnx"
    };
    static const unsigned char card[] = {
#embed "../../Inference/Models/finder.json"
    };
    return (BuiltInModel){{weights, sizeof weights}, {card, sizeof card}};
}

BuiltInModel built_in_counter(void) {
    static const unsigned char weights[] = {
#embed "../../Inference/Models/counter.onnx"
    };
    static const unsigned char card[] = {
#embed "../../Inference/Models/counter.json"
    };
    return (BuiltInModel){{weights, sizeof weights}, {card, sizeof card}};
}

BuiltInModel built_in_display(void) {
    static const unsigned char weights[] = {
#embed "../../Inference/Models/display.onnx"
    };
    static const unsigned char card[] = {
#embed "../../Inference/Models/display.json"
    };
    return (BuiltInModel){{weights, sizeof weights}, {card, sizeof card}};
}

BuiltInModel built_in_scales(void) {
    static const unsigned char weights[] = {
#embed "../../Inference/Models/scales.onnx"
    };
    static const unsigned char card[] = {
#embed "../../Inference/Models/scales.json"
    };
    return (BuiltInModel){{weights, sizeof weights}, {card, sizeof card}};
}
