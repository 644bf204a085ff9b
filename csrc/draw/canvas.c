/* Painting rows. */
#include "draw/canvas.h"

#include <string.h>

#include "pixels/alpha.h"

sfx_canvas sfx_canvas_of(const sfx_job *job, ptrdiff_t frame)
{
    const sfx_pass *pass = sfx_last_pass(job);
    return (sfx_canvas){
        .pixels = (sfx_pixel *)(job->out + frame * job->frame_bytes),
        .width = pass->width,
        .height = pass->height,
        .backdrop = sfx_backdrop_of(pass, frame),
    };
}

sfx_row_painter sfx_row_begin(const sfx_canvas *canvas, sfx_backdrop_reader *backdrop, int y)
{
    return (sfx_row_painter){
        .out = canvas->pixels + (ptrdiff_t)y * canvas->width,
        .below = sfx_backdrop_read_row(backdrop, y),
        .width = canvas->width,
    };
}

void sfx_row_keep(sfx_row_painter *row, int x, int count)
{
    sfx_show_below(row->out, row->below, row->done, x);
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
