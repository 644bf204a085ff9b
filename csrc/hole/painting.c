/* Copying, tinting and laying runs of pixels. A large frame is shared with a second thread. */
#include "hole/painting.h"

#include <stdatomic.h>
#include <string.h>

#include "draw/state.h"
#include "pixels/alpha.h"
#include "pixels/tint.h"
#include "platform/threads.h"

enum {
    BAND = 32, /* rows that a worker takes at a time */

    /* In pixels that are only copied. Starting a thread takes as long as copying a million. */
    WORTH_A_THREAD = 3 << 20,
};

typedef struct {
    const sfx_hole *hole;
    const sfx_layer *layer;
    const sfx_rows *rows;
    uint32_t color;
    atomic_int next; /* the first row that no worker has taken */
} solid_work;

static void paint_row(const solid_work *work, int y, sfx_backdrop_reader *backdrop,
                      sfx_pixel *tinted)
{
    const sfx_rows *rows = work->rows;
    const sfx_cuts *cuts = &rows->cuts[y - rows->top];
    const int width = work->hole->width;
    const ptrdiff_t own_row = y - rows->sprite.y;
    sfx_row_painter row = sfx_row_begin(&rows->canvas, backdrop, y);
    for (const sfx_span *span = cuts->solid; span < cuts->solid + cuts->solid_count; span++) {
        const int x = rows->sprite.x + span->start;
        const int count = span->end - span->start;
        if (work->hole->raw_material) {
            sfx_pixel *out = row.below ? tinted : row.out + x;
            sfx_tint(out, work->layer->untinted_rows[own_row], width, span->start, span->end,
                     work->color, !row.below);
            sfx_row_lay(&row, x, out, count);
        } else {
            sfx_row_lay(&row, x, work->layer->pixels + own_row * width + span->start, count);
        }
    }
    sfx_row_end(&row);
}

static void paint_bands(void *context, int worker)
{
    static sfx_backdrop_reader backdrops[2];
    static sfx_pixel tinted[2][SFX_MAX_SIDE];
    solid_work *work = context;
    const int bottom = work->rows->bottom;
    sfx_backdrop_reader_start(&backdrops[worker], &work->rows->canvas.backdrop);
    for (int top = 0; (top = atomic_fetch_add(&work->next, BAND)) < bottom;) {
        for (int y = top; y < sfx_min(top + BAND, bottom); y++) {
            paint_row(work, y, &backdrops[worker], tinted[worker]);
        }
    }
}

void sfx_paint_solid(const sfx_job *job, const sfx_hole *hole, const sfx_layer *layer,
                     const sfx_rows *rows)
{
    const sfx_pass *pass = job->passes;
    solid_work work = {hole, layer, rows, sfx_color_of(pass->draws, rows->frame), rows->top};
    const int64_t copies_a_pixel =
        1 + 2 * sfx_has_backdrop(pass) + 3 * (pass->map != NULL) + 3 * (hole->raw_material != NULL);
    if (copies_a_pixel * pass->width * (rows->bottom - rows->top) > WORTH_A_THREAD) {
        sfx_work_in_pair((sfx_task){paint_bands, &work});
    } else {
        paint_bands(&work, 0);
    }
}

void sfx_paint_ring(const sfx_rows *rows, const sfx_pixel *shaded)
{
    const bool is_alone = sfx_backdrop_is_empty(&rows->canvas.backdrop);
    for (int y = rows->top; y < rows->bottom; y++) {
        const sfx_cuts *cuts = &rows->cuts[y - rows->top];
        for (int i = 0; i < cuts->shaded_count; i++) {
            const int count = cuts->shaded[i].end - cuts->shaded[i].start;
            sfx_pixel *out =
                sfx_canvas_at(&rows->canvas, rows->sprite.x + cuts->shaded[i].start, y);
            if (is_alone) {
                memcpy(out, shaded, (size_t)count * sizeof *out);
            } else {
                sfx_composite(out, shaded, out, count);
            }
            shaded += count;
        }
    }
}
