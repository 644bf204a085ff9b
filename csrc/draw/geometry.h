/* Where a draw's mesh lands on the screen. */
#pragma once

#include "draw/job.h"

typedef struct {
    double x, y; /* in pixels from the screen's bottom left */
    double u, v;
} sfx_vertex;

sfx_vertex sfx_vertex_of(const sfx_draw *draw, ptrdiff_t frame, int index);

typedef struct {
    sfx_rect area; /* no pixel outside it is drawn; `top` counts from the screen's top */
    bool filled;   /* every pixel inside it is */
} sfx_bounds;

sfx_bounds sfx_bounds_of(const sfx_draw *draw, ptrdiff_t frame, int width, int height);

/* UV as a function of the place on the screen, as the mesh's first triangle has it. */
typedef struct {
    double origin[4]; /* x, y, u and v of a corner between pixels, so that offsets are exact */
    double steps[4];  /* how u and v change with x, and then with y */
} sfx_uv_plane;

sfx_uv_plane sfx_uv_plane_of(const sfx_draw *draw, ptrdiff_t frame);

/* Whether each pixel is exactly one texel of a texture of that size. */
bool sfx_has_texel_for_pixel(const sfx_uv_plane *plane, int width, int height);
