/* Marks a hot loop to be compiled for several CPUs, of which one is picked at run time.
 * Only for static functions: Clang 14 gives no others a name that the linker can find. */
#pragma once

#include <stdint.h> /* defines __GLIBC__ */

/* On Linux, glibc's loader does the picking. On Windows, Clang's own code does, with windows.c. */
#if defined(__x86_64__) && __has_attribute(target_clones) &&                                       \
    (defined(__GLIBC__) || (defined(_WIN32) && defined(__clang__)))
#define SFX_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define SFX_VECTORISED
#endif
