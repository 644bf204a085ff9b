/* Painting a row of an output frame: runs of pixels, and the background around them. */
#pragma once

#include "draw/job.h"

/* One frame of a job that gives bytes. */
typedef struct {
    sfx_pixel *pixels;
    int width, height;
    sfx_backdrop backdrop;
} sfx_canvas;

sfx_canvas sfx_canvas_of(const sfx_job *job, ptrdiff_t frame);

static inline sfx_pixel *sfx_canvas_at(const sfx_canvas *canvas, int x, int y)
{
    return canvas->pixels + (ptrdiff_t)y * canvas->width + x;
}

/* Paints row `y` of the canvas, from one run of pixels to the next. */
typedef struct {
    sfx_pixel *out;
    const sfx_pixel *below; /* NULL with no background */
    int width;
    int done;
} sfx_row_painter;

sfx_row_painter sfx_row_begin(const sfx_canvas *canvas, sfx_backdrop_reader *backdrop, int y);

/* Shows the background up to `x`, then leaves `count` pixels as they are. */
void sfx_row_keep(sfx_row_painter *row, int x, int count);

/* Shows the background up to `x`, then lays `count` of the sprite's pixels on it. Those may
 * already be in their place in the row. */
void sfx_row_lay(sfx_row_painter *row, int x, const sfx_pixel *pixels, int count);

/* Shows the background in the rest of the row. */
void sfx_row_end(sfx_row_painter *row);
