#include "built_in_models.h"

#include "../embed.h"

#define MODEL(name)                                                                  \
    EMBED(name##_weights, "Inference/Models/" #name ".onnx")                         \
    EMBED(name##_card, "Inference/Models/" #name ".json")                            \
    BuiltInModel built_in_##name(void) {                                             \
        return (BuiltInModel){{EMBEDDED(name##_weights)}, {EMBEDDED(name##_card)}};  \
    }

MODEL(drums)
MODEL(segments)
MODEL(print)
MODEL(pointer)
MODEL(finder)
MODEL(scales)

EMBED(judge, "Inference/Models/judge.json")
BuiltInFile built_in_judge(void) { return (BuiltInFile){EMBEDDED(judge)}; }
