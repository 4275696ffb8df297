#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The document as JSON, or else the line and cause of its first mistake. The caller frees the result.
char *toml_to_json(const char *text, bool *is_valid);

/// The line of a key such as `hooks.export[0]`, or 0.
int toml_line_of_key(const char *text, const char *path);

#ifdef __cplusplus
}
#endif
