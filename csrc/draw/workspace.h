/* What runs keep from one to the next, so as not to make it again. It never changes a picture. */
#pragma once

#include "gl/target.h"

typedef struct {
    sfx_target drawn;
    sfx_target converted; /* the same picture, if it is to be sampled in another format */
    GLuint picture;       /* the texture of whichever is to be sampled */
} sfx_pass_targets;

/* Start with it zeroed. One run at a time may use it. */
typedef struct {
    sfx_pass_targets *passes;
    int pass_capacity;
    int turn_budget; /* see guard.h */
} sfx_workspace;

sfx_status sfx_workspace_reserve(sfx_workspace *workspace, int pass_count);

/* Needs no context, and never blocks. */
void sfx_workspace_release(sfx_workspace *workspace);
