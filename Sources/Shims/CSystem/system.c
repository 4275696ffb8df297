#define _GNU_SOURCE
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <locale.h>
#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#include <unistd.h>
#include <wchar.h>

int system_rename_without_replacing(const char *from, const char *to) {
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
}

int system_memory_file(void) { return memfd_create("readout", MFD_CLOEXEC); }

int system_usable_processors(void) {
    cpu_set_t usable;
    return sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : -1;
}

void system_limit_arenas(int count) { mallopt(M_ARENA_MAX, count); }

int system_columns(unsigned character) {
    static _Thread_local locale_t unicode;
    if (!unicode) unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", 0);
    locale_t before = uselocale(unicode);
    int columns = wcwidth((wchar_t)character);
    uselocale(before);
    return columns;
}

int system_lock(int descriptor) { return fcntl(descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}); }

int system_is_locked(int descriptor) {
    struct flock lock = {.l_type = F_WRLCK};
    return fcntl(descriptor, F_OFD_GETLK, &lock) == 0 ? lock.l_type != F_UNLCK : -1;
}

static int lease_is_refused(int descriptor, int kind) {
    // A writer that arrives during the lease raises a signal, and the default one would end the process.
    fcntl(descriptor, F_SETSIG, SIGURG);
    if (fcntl(descriptor, F_SETLEASE, kind) == 0) return fcntl(descriptor, F_SETLEASE, F_UNLCK);
    return errno == EAGAIN ? 1 : -1;
}

// NFS and SMB refuse a lease whenever their server has not handed the file over. Any other file system that does so
// shows it by refusing one on a nameless file, which nobody else can have open.
static int refuses_without_cause(int descriptor, const char *folder) {
    struct statfs system;
    unsigned kind = fstatfs(descriptor, &system) == 0 ? (unsigned)system.f_type : 0;
    if (kind == NFS_SUPER_MAGIC || kind == CIFS_SUPER_MAGIC || kind == SMB2_SUPER_MAGIC) return 1;
    int nameless = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
    if (nameless < 0) return 0;
    int is_refused = lease_is_refused(nameless, F_WRLCK) == 1;
    close(nameless);
    return is_refused;
}

int system_has_writer(int descriptor, const char *folder) {
    int is_refused = lease_is_refused(descriptor, F_RDLCK);
    if (is_refused == 1 && refuses_without_cause(descriptor, folder)) return errno = ENOTSUP, -1;
    return is_refused;
}

static volatile sig_atomic_t crash_descriptor;
static const char *crash_note = "";

static void note_crash(int number) {
    (void)!pwrite(crash_descriptor, crash_note, strlen(crash_note), 0);
    raise(number);
}

void system_note_crashes(int descriptor, const char *note) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};
    crash_descriptor = descriptor;
    crash_note = strdup(note) ?: "";
    struct sigaction action = {.sa_handler = note_crash, .sa_flags = SA_RESETHAND | SA_NODEFER};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) sigaction(numbers[i], &action, NULL);
}
