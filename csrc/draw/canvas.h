/* Placing a sprite's pixels in an output frame, over its background. */
#pragma once

#include "draw/job.h"

/* One frame of a job, and where the sprite lies in it. */
typedef struct {
    sfx_pixel *pixels;
    int width, height;
    int x, y;             /* the sprite's origin */
    sfx_rect visible;     /* in the sprite's pixels; all 0 if none are */
    sfx_image background; /* `data` is NULL if there is none */
} sfx_canvas;

sfx_canvas sfx_canvas_of(const sfx_job *job, ptrdiff_t frame, int sprite_width, int sprite_height);

/* The canvas's pixel under a visible pixel of the sprite. */
static inline sfx_pixel *sfx_canvas_at(const sfx_canvas *canvas, int x, int y)
{
    return canvas->pixels + (ptrdiff_t)(canvas->y + y) * canvas->width + (canvas->x + x);
}

/* Paints row `y` of the canvas, in canvas coordinates, from one run of pixels to the next. */
typedef struct {
    sfx_pixel *out;
    const sfx_pixel *below; /* NULL with no background */
    int width;
    int done;
} sfx_row_painter;

sfx_row_painter sfx_row_begin(const sfx_canvas *canvas, sfx_row_reader *background, int y);

/* Shows the background up to `x`, then leaves `count` pixels as they are. */
void sfx_row_keep(sfx_row_painter *row, int x, int count);

/* Shows the background up to `x`, then lays `count` of the sprite's pixels on it. Those may
 * already be in their place in the row. */
void sfx_row_lay(sfx_row_painter *row, int x, const sfx_pixel *pixels, int count);

/* Shows the background in the rest of the row. */
void sfx_row_end(sfx_row_painter *row);
