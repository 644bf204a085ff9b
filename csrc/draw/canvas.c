/* Clipping a sprite to its frame, and painting rows. */
#include "draw/canvas.h"

#include <string.h>

#include "pixels/alpha.h"

sfx_canvas sfx_canvas_of(const sfx_job *job, ptrdiff_t frame, int sprite_width, int sprite_height)
{
    const double *position = sfx_at(job->position, frame);
    sfx_canvas canvas = {
        .pixels = job->out + frame * job->width * job->height,
        .width = job->width,
        .height = job->height,
        .x = (int)position[0],
        .y = (int)position[1],
        .background = job->background,
    };
    const sfx_rect visible = {
        .left = sfx_max(0, -canvas.x),
        .top = sfx_max(0, -canvas.y),
        .right = sfx_min(sprite_width, canvas.width - canvas.x),
        .bottom = sfx_min(sprite_height, canvas.height - canvas.y),
    };
    if (visible.left < visible.right && visible.top < visible.bottom) {
        canvas.visible = visible;
    }
    if (canvas.background.data) {
        const ptrdiff_t index = (ptrdiff_t)*sfx_at(job->background_index, frame);
        canvas.background.data += index * job->background_stride;
    }
    return canvas;
}

sfx_row_painter sfx_row_begin(const sfx_canvas *canvas, sfx_row_reader *background, int y)
{
    return (sfx_row_painter){
        .out = canvas->pixels + (ptrdiff_t)y * canvas->width,
        .below = canvas->background.data ? sfx_read_row(background, y) : NULL,
        .width = canvas->width,
    };
}

void sfx_row_keep(sfx_row_painter *row, int x, int count)
{
    const size_t bytes = (size_t)(x - row->done) * sizeof(sfx_pixel);
    if (row->below) {
        memcpy(row->out + row->done, row->below + row->done, bytes);
    } else {
        memset(row->out + row->done, 0, bytes);
    }
    row->done = x + count;
}

void sfx_row_lay(sfx_row_painter *row, int x, const sfx_pixel *pixels, int count)
{
    if (count <= 0) {
        return;
    }
    sfx_row_keep(row, x, count);
    if (row->below) {
        sfx_composite(row->out + x, pixels, row->below + x, count);
    } else if (pixels != row->out + x) {
        memcpy(row->out + x, pixels, (size_t)count * sizeof *pixels);
    }
}

void sfx_row_end(sfx_row_painter *row)
{
    sfx_row_keep(row, row->width, 0);
}
