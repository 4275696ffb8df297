#include "late_binding.h"

#include <dlfcn.h>
#include <string.h>

const char *late_bind(const char *library, const char *const *names, void *table) {
    void *handle = dlopen(library, RTLD_LAZY);
    if (!handle) return dlerror();
    for (size_t index = 0; names[index]; index++) {
        void *function = dlsym(handle, names[index]);
        if (!function) return dlerror();
        memcpy((void **)table + index, &function, sizeof function);
    }
    return NULL;
}
