// Builds a file into the program. C23's #embed would do, but the compiler in Swift 6.0 lacks it.
// No compiler notices when such a file changes, so tools/setup marks the source that embeds it as changed.
#pragma once

/// Defines the arrays NAME_start and NAME_end. `path` is from the folder Sources.
#define EMBED(name, path)                                                                                       \
    __asm__(".pushsection .rodata\n.balign 16\n" #name "_start:\n.incbin \"" path "\"\n" #name "_end:\n.popsection"); \
    __attribute__((visibility("hidden"))) extern const unsigned char name##_start[], name##_end[];

#define EMBEDDED(name) name##_start, (size_t)(name##_end - name##_start)
