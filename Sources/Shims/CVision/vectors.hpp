// Lets loops use the wide vectors that only some x86 processors have. The results are the same with and without.
#pragma once

// Marks all that the work of `on_wide_vectors` calls in its loops, which must become a part of it.
#define INLINED __attribute__((always_inline)) inline

#ifdef __x86_64__
template <typename Work> __attribute__((target("avx2"), flatten)) auto compiled_for_avx2(Work work) { return work(); }

template <typename Work> auto on_wide_vectors(Work work) {
    return __builtin_cpu_supports("avx2") ? compiled_for_avx2(work) : work();
}
#else
template <typename Work> auto on_wide_vectors(Work work) { return work(); }
#endif
