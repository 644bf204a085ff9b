/* Putting GL in the state for one draw. All of this needs the context.
 *
 * The attributes beyond the mesh's own feed shaders/host/wrapper.vert, which describes them. */
#pragma once

#include "draw/job.h"
#include "draw/workspace.h"

/* How a pass's screen lies in its target, and what the wrapper is to do there. */
typedef struct {
    int width, height;  /* the screen's */
    int x, y;           /* where its first pixel is in the target; it may hang over any edge */
    bool top_row_first; /* which is upside down, as GL sees it */
    bool straightens;   /* the shader's output is to be divided by its alpha */
    int turn_budget;
} sfx_screen;

/* Binds the program and its textures, and sets the blend and the depth test if they apply. */
sfx_status sfx_state_begin(const sfx_draw *draw, const sfx_workspace *workspace, bool blends,
                           bool has_depth);

/* Sends one frame's uniforms, vertices and colour. */
sfx_status sfx_state_set_frame(const sfx_draw *draw, const sfx_workspace *workspace,
                               ptrdiff_t frame, const sfx_screen *screen);

/* Draws the part of the mesh that lies in `area` of the target. */
void sfx_state_draw(int vertex_count, sfx_rect area);

uint32_t sfx_color_of(const sfx_draw *draw, ptrdiff_t frame);
