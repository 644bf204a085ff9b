/* The target of one pass: getting it ready for the draws, and making use of it afterwards. */
#pragma once

#include "draw/job.h"
#include "draw/state.h"
#include "draw/workspace.h"

/* The frames that are drawn together. Small ones share a target, one below the other, and so one
 * wait for Mesa. Each takes only as much room as its draws can reach. */
typedef struct {
    ptrdiff_t first;
    int count;
    int slot_width, slot_height;
} sfx_stack;

/* As many frames from `first` on, and before `end`, as may go together. */
sfx_stack sfx_stack_from(const sfx_job *job, ptrdiff_t first, ptrdiff_t end);

typedef struct {
    const sfx_job *job;
    sfx_workspace *workspace;
    const sfx_stack *stack;
    int pass;
} sfx_surface;

/* False if there is only one draw, with the usual blend: we lay that on the background ourselves,
 * which is quicker, and keeps the colour of a faint pixel. Also false for raw output. */
bool sfx_surface_blends(const sfx_surface *surface);

/* Binds the target. It may be called again at any time, and the content stays. */
sfx_status sfx_surface_bind(const sfx_surface *surface, sfx_target **target);

/* Gives the bound target what lies under the first draw. */
void sfx_surface_prepare(const sfx_surface *surface);

sfx_screen sfx_surface_screen(const sfx_surface *surface, int slot);

/* Makes the bound target a texture for later passes or, for the last, reads the frames out. */
sfx_status sfx_surface_finish(const sfx_surface *surface);
