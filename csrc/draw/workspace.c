/* Growing and freeing a workspace. */
#include "draw/workspace.h"

#include <stdlib.h>

#include "platform/memory.h"

sfx_status sfx_workspace_reserve(sfx_workspace *workspace, int pass_count)
{
    if (pass_count <= workspace->pass_capacity) {
        return SFX_OK;
    }
    sfx_workspace_release(workspace);
    workspace->passes = calloc((size_t)pass_count, sizeof *workspace->passes);
    if (!workspace->passes) {
        return sfx_out_of_memory((size_t)pass_count * sizeof *workspace->passes);
    }
    workspace->pass_capacity = pass_count;
    return SFX_OK;
}

void sfx_workspace_release(sfx_workspace *workspace)
{
    for (int i = 0; i < workspace->pass_capacity; i++) {
        sfx_target_release(&workspace->passes[i].drawn);
        sfx_target_release(&workspace->passes[i].converted);
    }
    free(workspace->passes);
    *workspace = (sfx_workspace){0};
}
