/* Marks a hot loop to be compiled for several CPUs, of which the loader picks one at run time.
 * Only for static functions: Clang 14 gives no others a name that the linker can find. */
#pragma once

#include <stdint.h> /* defines __GLIBC__, whose loader does the picking */

#if defined(__x86_64__) && defined(__GLIBC__) && __has_attribute(target_clones)
#define SFX_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define SFX_VECTORISED
#endif
