/* Running a job that has a hole: each frame goes through the ring, or else to the plain executor,
 * whichever is cheaper. Both give exactly the same pixels. */
#pragma once

#include "draw/run.h"
#include "hole/hole.h"
#include "hole/layer.h"

/* Start with the first four fields and `layer_job.values` set, and the rest zeroed. */
typedef struct {
    const sfx_job *job;
    const sfx_hole *hole;
    sfx_workspace *workspace;
    sfx_layer *layer;

    ptrdiff_t next; /* the first frame that is neither done nor handed to `plain` */
    sfx_run plain;  /* of `layer_job` or of `narrowed_job` */
    sfx_layer_job layer_job;
    sfx_job narrowed_job;
} sfx_hole_run;

static inline bool sfx_hole_run_is_done(const sfx_hole_run *run)
{
    return run->next >= run->job->frame_count && sfx_run_is_done(&run->plain);
}

/* Like `sfx_run_advance`. */
sfx_status sfx_hole_run_advance(sfx_hole_run *run, double deadline);
