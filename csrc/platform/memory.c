/* Wording a lack of memory, and foreseeing one. */
#include "platform/memory.h"

static const size_t MESA_WORKING_MEMORY = (size_t)96 * SFX_MIB;

sfx_status sfx_out_of_memory(size_t bytes)
{
    return sfx_fail(SFX_NO_MEMORY, "cannot allocate %zu MiB for rendering",
                    (bytes + SFX_MIB - 1) / SFX_MIB);
}

sfx_status sfx_check_headroom(size_t bytes)
{
    const size_t size = bytes + MESA_WORKING_MEMORY;
    return sfx_memory_is_available(size) ? SFX_OK : sfx_out_of_memory(size);
}
