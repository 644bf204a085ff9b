/* Listing and shading the pixels of the ring. */
#include "hole/ring.h"

#include <string.h>

#include "draw/state.h"
#include "hole/painting.h"
#include "platform/vectorised.h"

enum {
    CAPACITY = SFX_RING_WIDTH * SFX_RING_HEIGHT,
    GRAIN = SFX_RING_WIDTH * 4, /* two frames must not share one of llvmpipe's 4 by 4 blocks */
    MAX_PARTS = 1024,
    ONE_TRIANGLE = 3, /* which the ring program stretches over all of the target */
};

/* Some rows of one canvas, and the stretch of the list that their ring takes up. */
typedef struct {
    sfx_rows rows;
    int start, end;
} part;

static struct {
    part parts[MAX_PARTS];
    int part_count;
    sfx_cuts cuts[SFX_MAX_SIDE];
    int cut_count;
    sfx_pixel list[CAPACITY]; /* places in the sprite going in, colours coming out */
    int listed;
} queue;

static sfx_target target;
static sfx_object *lookup;

SFX_VECTORISED static void list_run(int y, int start, int end)
{
    sfx_pixel *next = queue.list + queue.listed;
    const uint32_t first = (uint32_t)y << 16 | (uint32_t)start;
    for (int i = 0; i < end - start; i++) {
        next[i] = first + (uint32_t)i;
    }
    queue.listed += end - start;
}

static sfx_rect list_area(int start, int end)
{
    return (sfx_rect){0, start / SFX_RING_WIDTH, SFX_RING_WIDTH, end / SFX_RING_WIDTH};
}

static sfx_status send_list(const sfx_program *program)
{
    const sfx_uniform *sampler = sfx_program_uniform(program, "sfx_lookup");
    if (!sampler) {
        return sfx_fail(SFX_NO_BACKEND, "the ring's program reads no list");
    }
    glActiveTexture(GL_TEXTURE0 + (GLenum)sampler->unit);
    if (!sfx_object_name(lookup)) {
        SFX_TRY(sfx_texture_allocate(&lookup, SFX_ONE_INT, SFX_RING_WIDTH, SFX_RING_HEIGHT));
    }
    glBindTexture(GL_TEXTURE_2D, sfx_object_name(lookup));
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SFX_RING_WIDTH, queue.listed / SFX_RING_WIDTH,
                    GL_RED_INTEGER, GL_INT, queue.list);
    return SFX_OK;
}

static sfx_status start_shading(const sfx_ring_source *source)
{
    sfx_draw draw = *source->job->passes->draws;
    draw.material = source->hole->ring_material;
    const sfx_screen screen = {.width = SFX_RING_WIDTH,
                               .height = SFX_RING_HEIGHT,
                               .straightens = !sfx_has_backdrop(source->job->passes)};
    SFX_TRY(sfx_target_bind(&target, SFX_BYTES, screen.width, screen.height, SFX_EXACTLY));
    SFX_TRY(sfx_state_begin(&draw, NULL, false, false));
    SFX_TRY(send_list(draw.material->program));
    for (const part *each = queue.parts; each < queue.parts + queue.part_count; each++) {
        if (each->start < each->end) {
            SFX_TRY(sfx_state_set_frame(&draw, NULL, each->rows.frame, &screen));
            sfx_state_draw(ONE_TRIANGLE, list_area(each->start, each->end));
        }
    }
    glFlush();
    return SFX_OK;
}

sfx_status sfx_ring_flush(const sfx_ring_source *source)
{
    const sfx_status status = queue.listed ? start_shading(source) : SFX_OK;
    if (status == SFX_OK) {
        for (int i = 0; i < queue.part_count; i++) {
            sfx_paint_solid(source->job, source->hole, source->layer, &queue.parts[i].rows);
        }
        if (queue.listed) {
            sfx_target_await_briefly();
            sfx_target_read(list_area(0, queue.listed), GL_UNSIGNED_BYTE, queue.list,
                            SFX_RING_WIDTH);
            for (int i = 0; i < queue.part_count; i++) {
                sfx_paint_ring(&queue.parts[i].rows, queue.list + queue.parts[i].start);
            }
        }
    }
    queue.part_count = queue.cut_count = queue.listed = 0;
    return status;
}

/* Queues rows of the canvas from `top` on while there is room, and returns the next one. */
static int add_part(const sfx_canvas *canvas, sfx_placement sprite, ptrdiff_t frame,
                    const sfx_cuts *cuts, int top)
{
    static const sfx_cuts untouched;
    part *added = &queue.parts[queue.part_count++];
    *added =
        (part){{frame, *canvas, sprite, top, top, queue.cuts + queue.cut_count}, queue.listed, 0};
    sfx_rows *rows = &added->rows;
    for (; rows->bottom < canvas->height && queue.cut_count < SFX_MAX_SIDE; rows->bottom++) {
        const int y = rows->bottom - sprite.y;
        const bool visible = sprite.visible.top <= y && y < sprite.visible.bottom;
        const sfx_cuts *row = visible ? &cuts[y] : &untouched;
        if (queue.listed + row->shaded_pixels > CAPACITY) {
            break;
        }
        queue.cuts[queue.cut_count++] = *row;
        for (int i = 0; i < row->shaded_count; i++) {
            list_run(y, row->shaded[i].start, row->shaded[i].end);
        }
    }
    added->end = (queue.listed + GRAIN - 1) / GRAIN * GRAIN;
    memset(queue.list + queue.listed, 0, (size_t)(added->end - queue.listed) * sizeof *queue.list);
    queue.listed = added->end;
    return rows->bottom;
}

sfx_status sfx_ring_add(const sfx_ring_source *source, ptrdiff_t frame, const sfx_cuts *cuts)
{
    const sfx_canvas canvas = sfx_canvas_of(source->job, frame);
    const sfx_placement sprite = sfx_placement_of(source->job, source->hole, frame);
    for (int y = 0; y < canvas.height;) {
        y = add_part(&canvas, sprite, frame, cuts, y);
        if (y < canvas.height || queue.part_count == MAX_PARTS) {
            SFX_TRY(sfx_ring_flush(source));
        }
    }
    return SFX_OK;
}
