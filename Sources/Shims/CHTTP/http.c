#include "http.h"

#include <arpa/inet.h>
#include <netdb.h>

const char *http_bind(HTTPLibrary *library) { return LATE_BIND("libmicrohttpd.so.12", HTTP_FUNCTIONS, library); }

struct MHD_Daemon *http_start(HTTPLibrary library, HTTPOptions options) {
    struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = htons(options.port)};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_port = htons(options.port)};
    int is_six = inet_pton(AF_INET6, options.address, &six.sin6_addr) == 1;
    if (!is_six && inet_pton(AF_INET, options.address, &four.sin_addr) != 1) return NULL;
    unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_POLL | MHD_USE_ITC;
    return library.MHD_start_daemon(
        flags | (is_six ? MHD_USE_DUAL_STACK : 0), options.port, NULL, NULL, options.handle, options.context,
        MHD_OPTION_SOCK_ADDR, is_six ? (void *)&six : (void *)&four, MHD_OPTION_CONNECTION_LIMIT, options.connections,
        MHD_OPTION_CONNECTION_TIMEOUT, options.idle_seconds, MHD_OPTION_NOTIFY_COMPLETED, options.complete,
        options.context, MHD_OPTION_NOTIFY_CONNECTION, options.notify, options.context, MHD_OPTION_END);
}

int http_port(HTTPLibrary library, struct MHD_Daemon *daemon) {
    return library.MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

int http_socket(HTTPLibrary library, struct MHD_Connection *connection) {
    return library.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

void http_address(HTTPLibrary library, struct MHD_Connection *connection, char *text, unsigned size) {
    struct sockaddr *peer = library.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    socklen_t length = peer->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in);
    getnameinfo(peer, length, text, size, NULL, 0, NI_NUMERICHOST);
}

void http_reset(int socket) { connect(socket, &(struct sockaddr){.sa_family = AF_UNSPEC}, sizeof(struct sockaddr)); }
