// Starts libmicrohttpd, whose options are variadic and so out of Swift's reach.
#pragma once

#include <late_binding.h>
#include <microhttpd.h>

#define HTTP_FUNCTIONS(F)                                                                                           \
    F(MHD_start_daemon) F(MHD_stop_daemon) F(MHD_get_daemon_info) F(MHD_get_connection_values)                      \
    F(MHD_create_response_from_buffer) F(MHD_add_response_header) F(MHD_queue_response) F(MHD_destroy_response)

typedef struct {
    HTTP_FUNCTIONS(LATE_MEMBER)
} HTTPLibrary;

/// Returns NULL, or what went wrong.
const char *http_bind(HTTPLibrary *library);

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
struct MHD_Daemon *http_start(HTTPLibrary library, HTTPOptions options);
int http_port(HTTPLibrary library, struct MHD_Daemon *daemon);
