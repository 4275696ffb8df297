#include "network.h"

#include <late_binding.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ONNX Runtime's wheel has no header. Its C interface is an append-only table of functions; these are the places
// in it of those we call.
enum {
    CreateStatus = 0, GetErrorMessage = 2, CreateEnv = 3, DisableTelemetryEvents = 6, CreateSessionFromArray = 8,
    Run = 9, CreateSessionOptions = 10, DisableMemPattern = 17, DisableCpuMemArena = 19, SetIntraOpNumThreads = 24,
    SessionGetInputName = 36, SessionGetOutputName = 37, CreateTensorWithDataAsOrtValue = 49,
    GetTensorMutableData = 51, GetDimensionsCount = 61, GetDimensions = 62, GetTensorTypeAndShape = 65,
    CreateCpuMemoryInfo = 69, AllocatorFree = 76, GetAllocatorWithDefaultOptions = 78, ReleaseStatus = 93,
    ReleaseSession = 95, ReleaseValue = 96, ReleaseTensorTypeAndShapeInfo = 99, ReleaseSessionOptions = 100,
    SessionGetModelMetadata = 111, ModelMetadataLookupCustomMetadataMap = 116, ReleaseModelMetadata = 118,
};
enum { API_VERSION = 16, LOG_FATAL_ONLY = 4, FLOAT_TENSOR = 1, GENERAL_FAILURE = 1 };

typedef void (*Function)(void);
typedef struct {
    const Function *(*table)(uint32_t version);
} ApiBase;
extern const ApiBase *OrtGetApiBase(void);

#define CALL(name, ...) ((NetworkStatus * (*)(__VA_ARGS__)) api[name])
#define RELEASE(name, object) ((void (*)(void *))api[name])(object)
#define THEN(call) status = status ? status : (call)

struct Network {
    void *session;
    char *input, *output;
};

static const Function *api;
static void *environment, *allocator, *memory;

// Otherwise ONNX Runtime reports to Microsoft; DisableTelemetryEvents comes too late to stop that.
// This must not be a constructor: Swift's own finds the arguments from the environment, which setenv moves.
void network_turn_telemetry_off(void) {
    const char *present = getenv("ORT_DISABLE_TELEMETRY");
    if (!present || strcmp(present, "1") != 0) setenv("ORT_DISABLE_TELEMETRY", "1", 1);
}

#define ONNX_FUNCTIONS(F) F(OrtGetApiBase)

const char *network_start(void) {
    struct {
        ONNX_FUNCTIONS(LATE_MEMBER)
    } library;
    network_turn_telemetry_off();
    const char *problem = LATE_BIND("libonnxruntime.so.1", ONNX_FUNCTIONS, &library);
    if (problem) return problem;
    api = library.OrtGetApiBase()->table(API_VERSION);
    if (!api) return "the library is too old";
    NetworkStatus *status = CALL(CreateEnv, int, const char *, void **)(LOG_FATAL_ONLY, "readout", &environment);
    THEN(CALL(DisableTelemetryEvents, void *)(environment));
    THEN(CALL(GetAllocatorWithDefaultOptions, void **)(&allocator));
    THEN(CALL(CreateCpuMemoryInfo, int, int, void **)(0, 0, &memory));
    RELEASE(ReleaseStatus, status);
    return memory ? NULL : "it could not start";
}

static NetworkStatus *failure(const char *message) {
    return CALL(CreateStatus, int, const char *)(GENERAL_FAILURE, message);
}

static void free_text(char *text) {
    if (text) RELEASE(ReleaseStatus, CALL(AllocatorFree, void *, void *)(allocator, text));
}

NetworkStatus *network_open(const void *model, size_t length, Network **opened) {
    Network *network = calloc(1, sizeof *network);
    if (!network) return failure("out of memory");
    void *options = NULL;
    NetworkStatus *status = CALL(CreateSessionOptions, void **)(&options);
    THEN(CALL(SetIntraOpNumThreads, void *, int)(options, 1));
    // Inputs vary in width, so memory kept for earlier ones would only pile up.
    THEN(CALL(DisableMemPattern, void *)(options));
    THEN(CALL(DisableCpuMemArena, void *)(options));
    THEN(CALL(CreateSessionFromArray, void *, const void *, size_t, void *, void **)(environment, model, length,
                                                                                     options, &network->session));
    THEN(CALL(SessionGetInputName, void *, size_t, void *, char **)(network->session, 0, allocator, &network->input));
    THEN(CALL(SessionGetOutputName, void *, size_t, void *, char **)(network->session, 0, allocator, &network->output));
    RELEASE(ReleaseSessionOptions, options);
    if (status) network_close(network);
    *opened = status ? NULL : network;
    return status;
}

void network_close(Network *network) {
    free_text(network->input);
    free_text(network->output);
    RELEASE(ReleaseSession, network->session);
    free(network);
}

NetworkStatus *network_metadata(const Network *network, const char *key, char **value) {
    void *metadata = NULL;
    char *found = NULL;
    NetworkStatus *status = CALL(SessionGetModelMetadata, void *, void **)(network->session, &metadata);
    THEN(CALL(ModelMetadataLookupCustomMetadataMap, void *, void *, const char *, char **)(metadata, allocator, key,
                                                                                           &found));
    *value = found ? strdup(found) : NULL;
    free_text(found);
    RELEASE(ReleaseModelMetadata, metadata);
    return status;
}

NetworkStatus *network_run(const Network *network, const float *input, const int64_t *input_shape,
                           NetworkOutput **output, const float **values, int64_t *output_shape) {
    size_t bytes = sizeof(float) * input_shape[0] * input_shape[1] * input_shape[2] * input_shape[3], rank = 0;
    void *tensor = NULL, *shape = NULL;
    NetworkStatus *status = CALL(CreateTensorWithDataAsOrtValue, void *, const void *, size_t, const int64_t *, size_t,
                                 int, void **)(memory, input, bytes, input_shape, 4, FLOAT_TENSOR, &tensor);
    THEN(CALL(Run, void *, void *, char *const *, void **, size_t, char *const *, size_t, NetworkOutput **)(
        network->session, NULL, &network->input, &tensor, 1, &network->output, 1, output));
    THEN(CALL(GetTensorTypeAndShape, void *, void **)(*output, &shape));
    THEN(CALL(GetDimensionsCount, void *, size_t *)(shape, &rank));
    THEN(rank == 3 || rank == 4 ? NULL : failure("the model's output is not a table"));
    THEN(CALL(GetDimensions, void *, int64_t *, size_t)(shape, output_shape + 4 - rank, rank));
    THEN(CALL(GetTensorMutableData, void *, const float **)(*output, values));
    RELEASE(ReleaseTensorTypeAndShapeInfo, shape);
    RELEASE(ReleaseValue, tensor);
    return status;
}

void network_release(NetworkOutput *output) { RELEASE(ReleaseValue, output); }

void network_take_message(NetworkStatus *status, char *message, size_t capacity) {
    snprintf(message, capacity, "%s", ((const char *(*)(void *))api[GetErrorMessage])(status));
    RELEASE(ReleaseStatus, status);
}
