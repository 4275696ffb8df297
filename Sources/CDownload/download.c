#include "download.h"

#include <curl/curl.h>
#include <stdio.h>

_Static_assert(download_message_size >= CURL_ERROR_SIZE, "libcurl writes its message into the caller's buffer");

bool download(const char *url, download_receiver receive, void *context, char *message) {
    CURL *request = curl_easy_init();
    curl_easy_setopt(request, CURLOPT_URL, url);
    curl_easy_setopt(request, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(request, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(request, CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(request, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(request, CURLOPT_CONNECTTIMEOUT, 30L);
    curl_easy_setopt(request, CURLOPT_LOW_SPEED_LIMIT, 100L);
    curl_easy_setopt(request, CURLOPT_LOW_SPEED_TIME, 60L);
    curl_easy_setopt(request, CURLOPT_USERAGENT, "readout");
    curl_easy_setopt(request, CURLOPT_ERRORBUFFER, message);
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(request, CURLOPT_WRITEDATA, context);
    CURLcode result = curl_easy_perform(request);
    if (result != CURLE_OK && !*message) snprintf(message, download_message_size, "%s", curl_easy_strerror(result));
    curl_easy_cleanup(request);
    return result == CURLE_OK;
}
