// Preloaded into the real binary, this numbers its operations on the files below $DISK, and spoils one of them.
//
// $DISK_FAULT says what happens at operation $DISK_STEP: it fails `once`, it and all later ones fail (`lasting`), or
// the power is `cut`. A cut ends the process, and leaves in $DISK.cut only what was synced. If the process ends before
// that step, the power is cut then. The number of operations is written to $DISK.steps.
#include "preloading.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { most_nodes = 4096, most_entries = 256, status_after_cut = 137 };

// A file or folder as the disk has it.
typedef struct node {
    ino_t inode;
    struct stat status;
    char *bytes;
    int entry_count;
    struct entry {
        char *name;
        struct node *node;
    } *entries;
} node;

static node nodes[most_nodes];
static int node_count;
static node *top;
static const char *disk, *fault;
static long step, faulty_step;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// A new node is empty until it is synced. It is kept open, so that no other file gets its number.
static node *node_at(const char *path) {
    struct stat status;
    if (stat(path, &status)) return NULL;
    for (int index = 0; index < node_count; index++)
        if (nodes[index].inode == status.st_ino) return &nodes[index];
    if (node_count == most_nodes || REAL(open)(path, O_PATH | O_CLOEXEC) < 0) abort();
    status.st_size = 0;
    nodes[node_count] = (node){.inode = status.st_ino, .status = status};
    return &nodes[node_count++];
}

static node *make_durable(const char *path, int with_children) {
    node *found = node_at(path);
    if (!found) return NULL;
    if (!S_ISDIR(found->status.st_mode)) {
        stat(path, &found->status);
        found->bytes = realloc(found->bytes, found->status.st_size + 1);
        int file = REAL(open)(path, O_RDONLY | O_CLOEXEC);
        found->status.st_size = read(file, found->bytes, found->status.st_size);
        close(file);
        return found;
    }
    found->entries = realloc(found->entries, most_entries * sizeof(struct entry));
    found->entry_count = 0;
    DIR *folder = opendir(path);
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, "..")) continue;
        char child[PATH_MAX];
        snprintf(child, sizeof child, "%s/%s", path, entry->d_name);
        node *inner = with_children ? make_durable(child, 1) : node_at(child);
        if (found->entry_count == most_entries) abort();
        if (inner) found->entries[found->entry_count++] = (struct entry){strdup(entry->d_name), inner};
    }
    closedir(folder);
    return found;
}

static void rebuild(const node *durable, const char *path) {
    if (!S_ISDIR(durable->status.st_mode)) {
        int file = REAL(open)(path, O_WRONLY | O_CREAT, 0666);
        if (REAL(write)(file, durable->bytes, durable->status.st_size) < 0) abort();
        futimens(file, (struct timespec[]){durable->status.st_atim, durable->status.st_mtim});
        close(file);
        return;
    }
    REAL(mkdir)(path, 0777);
    for (int index = 0; index < durable->entry_count; index++) {
        char child[PATH_MAX];
        snprintf(child, sizeof child, "%s/%s", path, durable->entries[index].name);
        rebuild(durable->entries[index].node, child);
    }
}

static void cut_power(void) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.cut", disk);
    rebuild(top, path);
}

__attribute__((constructor)) static void begin(void) {
    disk = getenv("DISK");
    fault = getenv("DISK_FAULT");
    faulty_step = atol(getenv("DISK_STEP"));
    top = make_durable(disk, 1);
}

static void finish(void) {
    pthread_mutex_lock(&lock);
    if (!strcmp(fault, "cut")) cut_power();
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.steps", disk);
    dprintf(REAL(open)(path, O_WRONLY | O_CREAT | O_TRUNC, 0666), "%ld", step);
}

void exit(int status) { _exit(status); }

void _exit(int status) {
    fflush(NULL);
    finish();
    REAL(_exit)(status);
    abort();
}

__attribute__((destructor)) static void end(void) { finish(); }

static int is_on_disk(const char *path) { return top && !strncmp(path, disk, strlen(disk)); }

// Counts an operation, and says whether it fails.
static int fails(const char *path) {
    if (!is_on_disk(path)) return 0;
    pthread_mutex_lock(&lock);
    long own = ++step;
    if (own == faulty_step && !strcmp(fault, "cut")) {
        cut_power();
        REAL(_exit)(status_after_cut);
    }
    pthread_mutex_unlock(&lock);
    int is_faulty = own == faulty_step || (own > faulty_step && !strcmp(fault, "lasting"));
    if (is_faulty) errno = EIO;
    return is_faulty;
}

int fsync(int descriptor) {
    const char *path = path_of(descriptor);
    if (fails(path)) return -1;
    pthread_mutex_lock(&lock);
    if (is_on_disk(path)) make_durable(path, 0);
    pthread_mutex_unlock(&lock);
    return 0;
}

int fdatasync(int descriptor) { return fsync(descriptor); }

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    return fails(path) ? -1 : REAL(open)(path, flags, mode);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

#define FAILING(result, name, path, parameters, arguments) \
    result name parameters { return fails(path) ? -1 : REAL(name) arguments; }

FAILING(ssize_t, write, path_of(file), (int file, const void *bytes, size_t count), (file, bytes, count))
FAILING(ssize_t, pwrite64, path_of(file), (int file, const void *bytes, size_t count, off64_t at), (file, bytes, count, at))
FAILING(int, ftruncate, path_of(file), (int file, off_t size), (file, size))
FAILING(int, ftruncate64, path_of(file), (int file, off64_t size), (file, size))
FAILING(int, mkdir, path, (const char *path, mode_t mode), (path, mode))
FAILING(int, rename, to, (const char *from, const char *to), (from, to))
FAILING(int, renameat2, to, (int base, const char *from, int other, const char *to, unsigned flags),
        (base, from, other, to, flags))
FAILING(int, remove, path, (const char *path), (path))
FAILING(int, unlink, path, (const char *path), (path))
