// Linux calls that Swift's Glibc module leaves out. Each returns -1 and sets errno when it fails.
#pragma once

#include <iconv.h>
#include <ifaddrs.h>
#include <openssl/sha.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/statvfs.h>

int system_rename_without_replacing(const char *from, const char *to);
int system_memory_file(void);
int system_usable_processors(void);
void system_limit_arenas(int count);

/// How many columns of a terminal the character takes, whatever the locale. Negative if it is not printable.
int system_columns(unsigned character);

/// Locks the whole file until its descriptor is closed.
int system_lock(int descriptor);
/// 1 if someone holds that lock, else 0. It takes none itself.
int system_is_locked(int descriptor);

/// 1 if a process has the file open for writing, else 0. Only the file's owner and root may ask, and network
/// file systems cannot tell. `folder` is the one that the file is in.
int system_has_writer(int descriptor, const char *folder);

/// When the process crashes, it first writes the note over the start of the descriptor's file.
void system_note_crashes(int descriptor, const char *note);
