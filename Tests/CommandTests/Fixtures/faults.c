// Preloaded into the real binary, this makes the faults that a test cannot get from a healthy machine.
#include "preloading.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

// A fault is on while $FAULTS/NAME exists, for the paths that contain that file's text.
static int is_on(const char *name, const char *path) {
    char file[PATH_MAX], text[PATH_MAX] = "";
    snprintf(file, sizeof file, "%s/%s", getenv("FAULTS"), name);
    int descriptor = open(file, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return 0;
    ssize_t length = read(descriptor, text, sizeof text - 1);
    close(descriptor);
    return length >= 0 && strstr(path, text);
}

static void trace(const char *call, const char *path) {
    if (is_on("trace", path)) dprintf(STDERR_FILENO, "trace %s %s\n", call, path);
}

static int refuses_writing(int descriptor) {
    const char *path = path_of(descriptor);
    int code = is_on("full", path) ? ENOSPC : is_on("read-only", path) ? EROFS : 0;
    if (code) errno = code;
    return code;
}

static ssize_t after_change(int descriptor, ssize_t result) {
    static _Thread_local int is_dying;
    int code = errno;
    if (!is_dying && is_on("fatal-change", path_of(descriptor))) {
        is_dying = 1;
        abort();
    }
    return errno = code, result;
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
    return refuses_writing(descriptor) ? -1 : after_change(descriptor, REAL(write)(descriptor, bytes, count));
}

int ftruncate(int descriptor, off_t size) { return after_change(descriptor, REAL(ftruncate)(descriptor, size)); }

int raise(int number) {
    while (is_on("slow-death", "")) usleep(10000);
    return REAL(raise)(number);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t count, off64_t offset) {
    return refuses_writing(descriptor) ? -1 : REAL(pwrite64)(descriptor, bytes, count, offset);
}

int fsync(int descriptor) {
    trace("sync", path_of(descriptor));
    while (is_on("stall", path_of(descriptor))) usleep(10000);
    return REAL(fsync)(descriptor);
}

int fdatasync(int descriptor) { return fsync(descriptor); }

int rename(const char *from, const char *to) {
    trace("rename", to);
    if (is_on("read-only", from)) return errno = EROFS, -1;
    return REAL(rename)(from, to);
}

int remove(const char *path) {
    if (is_on("undeletable", path)) return errno = EROFS, -1;
    return REAL(remove)(path);
}

int fcntl(int descriptor, int command, ...) {
    va_list rest;
    va_start(rest, command);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    if (command == F_SETLEASE && is_on("no-leases", path_of(descriptor))) return errno = EAGAIN, -1;
    return REAL(fcntl)(descriptor, command, argument);
}

int fstatfs(int descriptor, struct statfs *system) {
    int result = REAL(fstatfs)(descriptor, system);
    if (is_on("nfs", path_of(descriptor))) system->f_type = NFS_SUPER_MAGIC;
    return result;
}

int inotify_add_watch(int descriptor, const char *path, uint32_t mask) {
    return REAL(inotify_add_watch)(descriptor, path, is_on("no-events", path) ? IN_DELETE_SELF : mask);
}

// A PNG that ends in one of these words is poison to the decoder.
int png_image_begin_read_from_memory(void *image, const char *bytes, size_t count) {
    if (!memcmp(bytes + count - 5, "crash", 5)) abort();
    while (!memcmp(bytes + count - 4, "hang", 4)) sleep(1);
    return REAL(png_image_begin_read_from_memory)(image, bytes, count);
}
