/* Sending each frame of a job the cheaper way: through the ring, or direct. */
#include "draw/render.h"

#include <time.h>

#include "context/context.h"
#include "draw/canvas.h"
#include "draw/direct.h"
#include "draw/hole.h"
#include "draw/layer.h"
#include "draw/ring.h"

static const double TURN_SECONDS = 0.05;

/* The lookup makes a ring pixel dearer, so past this share of the sprite it saves nothing. */
static const double LARGEST_RING_SHARE = 0.7;

typedef struct {
    sfx_sprite *sprite;
    const sfx_job *job;
    ptrdiff_t direct_first; /* a run of frames that wait to be drawn direct */
    int direct_count;
} turn;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static sfx_status flush_direct(turn *work)
{
    const int count = work->direct_count;
    work->direct_count = 0;
    return count ? sfx_direct_render(work->sprite, work->job, work->direct_first, count) : SFX_OK;
}

static sfx_status add_direct(turn *work, ptrdiff_t frame)
{
    if (work->direct_count++ == 0) {
        work->direct_first = frame;
    }
    return work->direct_count == sfx_direct_capacity(work->sprite) ? flush_direct(work) : SFX_OK;
}

/* Cuts the frame's rows, and says whether the ring is a small enough part of them. */
static bool cut_thin_ring(const turn *work, ptrdiff_t frame, sfx_cuts *cuts)
{
    const sfx_sprite_desc *desc = &work->sprite->desc;
    const sfx_rect area = sfx_canvas_of(work->job, frame, desc->width, desc->height).visible;
    sfx_hole_cut(&work->job->hole, frame, desc->width, desc->height, area, cuts);
    int ring = 0;
    for (int y = area.top; y < area.bottom; y++) {
        ring += sfx_ring_pixels(cuts[y]);
    }
    return ring <= LARGEST_RING_SHARE * (area.right - area.left) * (area.bottom - area.top);
}

static sfx_status add_frame(turn *work, ptrdiff_t frame)
{
    static sfx_cuts cuts[SFX_MAX_SIDE];
    sfx_layer_verdict layer = SFX_LAYER_USELESS;
    if (work->sprite->desc.ring_program) {
        SFX_TRY(sfx_layer_judge(work->sprite, work->job, frame, &layer));
    }
    if (layer == SFX_LAYER_USELESS || !cut_thin_ring(work, frame, cuts)) {
        return add_direct(work, frame);
    }
    SFX_TRY(flush_direct(work));
    if (layer == SFX_LAYER_WORTH_IT) {
        SFX_TRY(sfx_ring_flush(work->sprite, work->job));
        SFX_TRY(sfx_layer_draw(work->sprite, work->job, frame));
    }
    return sfx_ring_add(work->sprite, work->job, frame, cuts);
}

static sfx_status add_frames(turn *work, ptrdiff_t *next)
{
    const double deadline = now() + TURN_SECONDS;
    while (*next < work->job->frame_count && now() < deadline) {
        SFX_TRY(add_frame(work, (*next)++));
    }
    return flush_direct(work);
}

sfx_status sfx_render(sfx_sprite *sprite, const sfx_job *job, ptrdiff_t *next)
{
    SFX_TRY(sfx_context_enter());
    sfx_objects_sweep();
    turn work = {.sprite = sprite, .job = job};
    sfx_status status = add_frames(&work, next);
    const sfx_status flushed = sfx_ring_flush(sprite, job);
    const GLenum error = glGetError();
    if (status == SFX_OK) {
        status = flushed;
    }
    if (status == SFX_OK && error != GL_NO_ERROR) {
        status = sfx_fail(error == GL_OUT_OF_MEMORY ? SFX_NO_MEMORY : SFX_NO_BACKEND,
                          "OpenGL failed with error 0x%x while drawing", error);
    }
    sfx_context_leave();
    return status;
}

void sfx_sprite_release(sfx_sprite *sprite)
{
    sfx_layer_release(&sprite->layer);
    sfx_target_release(&sprite->target);
}
