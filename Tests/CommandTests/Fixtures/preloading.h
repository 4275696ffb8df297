// What the libraries that tests preload have in common. It must be included first.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

// The function that one of the same name here stands in for.
#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

// Valid until this thread's next call.
static const char *path_of(int descriptor) {
    static _Thread_local char path[PATH_MAX];
    char link[40];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    ssize_t length = readlink(link, path, sizeof path - 1);
    path[length < 0 ? 0 : length] = 0;
    return path;
}
