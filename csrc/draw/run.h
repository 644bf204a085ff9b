/* The executor: it carries out a job, a short turn at a time.
 *
 * Mesa cannot be interrupted, so it is never given more work than a turn has time for. Between
 * turns the caller may leave the context, to look for signals and let other threads in. */
#pragma once

#include "draw/job.h"
#include "draw/surface.h"
#include "draw/workspace.h"

/* How far the frames in hand have got. All zeros is before they begin. */
typedef struct {
    sfx_stack stack;
    int pass;
    bool prepared;
    int draw, slot, piece;
    int most_turns;
    unsigned generation; /* of the context that has the work so far */
} sfx_progress;

/* Start with `progress` zeroed. */
typedef struct {
    const sfx_job *job;
    sfx_workspace *workspace;
    ptrdiff_t next, end; /* the frames that are left */
    sfx_progress progress;
} sfx_run;

static inline bool sfx_run_is_done(const sfx_run *run)
{
    return run->next >= run->end;
}

/* Takes a turn. It starts no frame after `deadline`, by `sfx_now`. Needs the context.
 * After SFX_LOOP_OVERRUN, `progress` says which draw it was. */
sfx_status sfx_run_advance(sfx_run *run, double deadline);
