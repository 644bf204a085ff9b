/* Asking the kernel whether memory is available. */
#include "platform/memory.h"

#include <sys/mman.h>

static const size_t MESA_WORKING_MEMORY = (size_t)96 * SFX_MIB;

sfx_status sfx_out_of_memory(size_t bytes)
{
    return sfx_fail(SFX_NO_MEMORY, "cannot allocate %zu MiB for rendering",
                    (bytes + SFX_MIB - 1) / SFX_MIB);
}

sfx_status sfx_check_headroom(size_t bytes)
{
    const size_t size = bytes + MESA_WORKING_MEMORY;
    void *probe = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (probe == MAP_FAILED) {
        return sfx_out_of_memory(size);
    }
    munmap(probe, size);
    return SFX_OK;
}
