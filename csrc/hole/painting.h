/* Painting rows of a frame: all but the ring from the kept layer, and then the ring. */
#pragma once

#include "draw/canvas.h"
#include "hole/cuts.h"
#include "hole/layer.h"

typedef struct {
    ptrdiff_t frame;
    sfx_canvas canvas;
    sfx_placement sprite;
    int top, bottom;      /* in the canvas */
    const sfx_cuts *cuts; /* one for each of those rows */
} sfx_rows;

/* Leaves the backdrop showing where the ring is to go. Needs the context's lock. */
void sfx_paint_solid(const sfx_job *job, const sfx_hole *hole, const sfx_layer *layer,
                     const sfx_rows *rows);

/* `shaded` has the ring's pixels, in the order of the cuts. */
void sfx_paint_ring(const sfx_rows *rows, const sfx_pixel *shaded);
