// Runs ONNX models that have one float input and one float output, each on the calling thread alone.
// Functions return NULL, or a status whose message `network_take_message` copies and releases.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Network Network;
typedef struct NetworkStatus NetworkStatus;
typedef struct NetworkOutput NetworkOutput;

// `network_start` does this too. A program with threads calls it before they start, since setenv is unsafe among them.
void network_turn_telemetry_off(void);

// Call it once, before any network is opened. Returns NULL, or what went wrong.
const char *network_start(void);

NetworkStatus *network_open(const void *model, size_t length, Network **network);
void network_close(Network *network);
// The value stays NULL if the model lacks the key. The caller frees it.
NetworkStatus *network_metadata(const Network *network, const char *key, char **value);

// Both shapes have four dimensions; an output with three leaves the first as it is.
// The values live until `network_release`.
NetworkStatus *network_run(const Network *network, const float *input, const int64_t *input_shape,
                           NetworkOutput **output, const float **values, int64_t *output_shape);
void network_release(NetworkOutput *output);

void network_take_message(NetworkStatus *status, char *message, size_t capacity);
