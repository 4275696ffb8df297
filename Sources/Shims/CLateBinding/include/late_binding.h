// Loads a library when it is first needed. Linked, the large ones would load dozens more at the start of every command,
// which doubles the time of a short one.
// tools/package/build-deb names the packages of the libraries that are loaded this way.
#pragma once

#include <stddef.h>

/// Fills `table` with the functions of these names. Returns NULL, or what went wrong.
const char *late_bind(const char *library, const char *const *names, void *table);

// FUNCTIONS is a macro that applies its argument to the name of each function.
#define LATE_MEMBER(name) __typeof__(name) *name;
#define LATE_NAME(name) #name,
#define LATE_BIND(library, FUNCTIONS, table) late_bind(library, (const char *const[]){FUNCTIONS(LATE_NAME) NULL}, table)
