#include "download.h"

// Its checks are macros with the names of the functions.
#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <late_binding.h>
#include <stdio.h>

_Static_assert(download_message_size >= CURL_ERROR_SIZE, "libcurl writes its message into the caller's buffer");

#define CURL_FUNCTIONS(F) \
    F(curl_easy_init) F(curl_easy_setopt) F(curl_easy_perform) F(curl_easy_strerror) F(curl_easy_cleanup)

bool download(const char *url, download_receiver receive, void *context, char *message) {
    struct {
        CURL_FUNCTIONS(LATE_MEMBER)
    } curl;
    const char *problem = LATE_BIND("libcurl.so.4", CURL_FUNCTIONS, &curl);
    if (problem) {
        snprintf(message, download_message_size, "%s", problem);
        return false;
    }
    CURL *request = curl.curl_easy_init();
    curl.curl_easy_setopt(request, CURLOPT_URL, url);
    curl.curl_easy_setopt(request, CURLOPT_PROTOCOLS_STR, "http,https");
    curl.curl_easy_setopt(request, CURLOPT_FOLLOWLOCATION, 1L);
    curl.curl_easy_setopt(request, CURLOPT_MAXREDIRS, 10L);
    curl.curl_easy_setopt(request, CURLOPT_FAILONERROR, 1L);
    curl.curl_easy_setopt(request, CURLOPT_CONNECTTIMEOUT, 30L);
    curl.curl_easy_setopt(request, CURLOPT_LOW_SPEED_LIMIT, 100L);
    curl.curl_easy_setopt(request, CURLOPT_LOW_SPEED_TIME, 60L);
    curl.curl_easy_setopt(request, CURLOPT_USERAGENT, "readout");
    curl.curl_easy_setopt(request, CURLOPT_ERRORBUFFER, message);
    curl.curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, receive);
    curl.curl_easy_setopt(request, CURLOPT_WRITEDATA, context);
    CURLcode result = curl.curl_easy_perform(request);
    if (result != CURLE_OK && !*message) {
        snprintf(message, download_message_size, "%s", curl.curl_easy_strerror(result));
    }
    curl.curl_easy_cleanup(request);
    return result == CURLE_OK;
}
