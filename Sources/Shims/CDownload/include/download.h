// libcurl's options are set through a variadic function, which Swift cannot call.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { download_message_size = 256 };

/// Receives the next bytes. Returning less than `count` stops the download.
typedef size_t (*download_receiver)(const char *bytes, size_t one, size_t count, void *context);

bool download(const char *url, download_receiver receive, void *context, char *message);
