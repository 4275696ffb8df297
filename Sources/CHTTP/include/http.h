// Starts libmicrohttpd, whose options are variadic and so out of Swift's reach.
#pragma once

#include <microhttpd.h>

typedef struct {
    /// A numeric IPv4 or IPv6 address.
    const char *address;
    int port;
    unsigned connections;
    unsigned idle_seconds;
    MHD_AccessHandlerCallback handle;
    MHD_RequestCompletedCallback complete;
    void *context;
} HTTPOptions;

/// Serves each connection on a thread of its own. NULL, with errno set, if it cannot listen.
struct MHD_Daemon *http_start(HTTPOptions options);
int http_port(struct MHD_Daemon *daemon);
