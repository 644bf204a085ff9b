/* Allocation that fails with a status instead of a crash. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "status.h"

enum {
    SFX_MIB = 1 << 20
};

/* Whether the system would grant that much now. */
bool sfx_memory_is_available(size_t bytes);

sfx_status sfx_out_of_memory(size_t bytes);

/* Mesa and LLVM abort when a small allocation of theirs fails. Call this before asking them for
 * work: it fails unless `bytes` more, and room for their own needs, can be had. */
sfx_status sfx_check_headroom(size_t bytes);
