/* Choosing a way for each frame. */
#include "hole/accelerator.h"

#include "hole/cuts.h"
#include "hole/ring.h"
#include "platform/clock.h"

/* The lookup makes a ring pixel dearer, so past this share of the sprite it saves nothing. */
static const double LARGEST_RING_SHARE = 0.7;
static const double LARGEST_NARROWED_SHARE = 0.9;

enum {
    BAND = 64,                  /* llvmpipe gives its threads squares of this side */
    LARGEST_RING = 1 << 24,     /* in pixels: a ring is shaded in one turn */
    MOST_HANDED_OVER = 1024,    /* frames at a time... */
    MOST_ROWS_JUDGED = 1 << 20, /* ...and the rows that may be cut to choose them */
};

/* For each row of the frame that was cut last. The context's lock guards them. */
static sfx_cuts cuts[SFX_MAX_SIDE];

/* An `sfx_narrower`: in each band, what is left and right of the columns that are empty all the
 * way down. */
static int around_hole(const void *context, ptrdiff_t frame, sfx_rect area, sfx_rect *parts)
{
    const sfx_hole_run *run = context;
    const sfx_placement place = sfx_placement_of(run->job, run->hole, frame);
    const sfx_rect own = sfx_intersection(sfx_shifted(area, -place.x, -place.y), place.visible);
    sfx_hole_cut(run->hole, frame, own, cuts);
    int count = 0;
    for (int top = own.top; top < own.bottom; top += BAND) {
        sfx_rect left = {0};
        sfx_rect right = {0};
        for (int y = top; y < sfx_min(top + BAND, own.bottom); y++) {
            left = sfx_union(left, (sfx_rect){cuts[y].drawn.start, y, cuts[y].gap.start, y + 1});
            right = sfx_union(right, (sfx_rect){cuts[y].gap.end, y, cuts[y].drawn.end, y + 1});
        }
        if (left.right >= right.left) {
            left = sfx_union(left, right);
        } else {
            parts[count++] = sfx_shifted(right, place.x, place.y);
        }
        parts[count++] = sfx_shifted(left, place.x, place.y);
    }
    return count;
}

/* Leaves the frame's rows in `cuts`, unless the verdict is that the layer is useless. */
static sfx_layer_verdict judge(const sfx_hole_run *run, ptrdiff_t frame)
{
    const sfx_layer_verdict verdict = sfx_layer_judge(run->layer, run->job, run->hole, frame);
    if (verdict == SFX_LAYER_USELESS) {
        return verdict;
    }
    const sfx_rect area = sfx_placement_of(run->job, run->hole, frame).visible;
    sfx_hole_cut(run->hole, frame, area, cuts);
    int ring = 0;
    for (int y = area.top; y < area.bottom; y++) {
        ring += cuts[y].shaded_pixels;
    }
    const bool thin = ring <= LARGEST_RING_SHARE * sfx_width(area) * sfx_height(area);
    return thin && ring <= LARGEST_RING ? verdict : SFX_LAYER_USELESS;
}

/* Drawing around the hole means clearing the target first, so there must be something to save. */
static bool is_worth_narrowing(const sfx_hole_run *run, ptrdiff_t frame)
{
    const sfx_rect area = sfx_placement_of(run->job, run->hole, frame).visible;
    sfx_hole_cut(run->hole, frame, area, cuts);
    int drawn = 0;
    for (const sfx_cuts *row = cuts + area.top; row < cuts + area.bottom; row++) {
        drawn += (row->drawn.end - row->drawn.start) - (row->gap.end - row->gap.start);
    }
    return drawn < LARGEST_NARROWED_SHARE * sfx_width(area) * sfx_height(area);
}

/* Hands the next frame to the plain executor, with those after it that belong there too. */
static void hand_over(sfx_hole_run *run)
{
    const ptrdiff_t first = run->next++;
    const int most = sfx_min(MOST_HANDED_OVER, MOST_ROWS_JUDGED / run->hole->height);
    while (run->next < run->job->frame_count && run->next - first < most &&
           judge(run, run->next) == SFX_LAYER_USELESS) {
        run->next++;
    }
    run->narrowed_job = *run->job;
    if (run->hole->height > 2 * BAND &&
        (is_worth_narrowing(run, first) || is_worth_narrowing(run, run->next - 1))) {
        run->narrowed_job.narrow = around_hole;
        run->narrowed_job.narrow_context = run;
    }
    run->plain = (sfx_run){
        .job = &run->narrowed_job, .workspace = run->workspace, .next = first, .end = run->next};
}

static sfx_status take_next_frame(sfx_hole_run *run, const sfx_ring_source *source)
{
    switch (judge(run, run->next)) {
    case SFX_LAYER_CURRENT:
        return sfx_ring_add(source, run->next++, cuts);
    case SFX_LAYER_WORTH_IT:
        SFX_TRY(sfx_ring_flush(source)); /* the frames that wait there need the old layer */
        SFX_TRY(sfx_layer_plan(run->layer, run->job, run->hole, &run->layer_job));
        run->plain = (sfx_run){.job = &run->layer_job.job,
                               .workspace = run->workspace,
                               .next = run->next,
                               .end = run->next + 1};
        return SFX_OK;
    default:
        hand_over(run);
        return SFX_OK;
    }
}

static sfx_status take_frames(sfx_hole_run *run, const sfx_ring_source *source, double deadline)
{
    SFX_TRY(sfx_layer_adopt(run->layer, run->job, run->hole));
    do {
        if (sfx_run_is_done(&run->plain)) {
            SFX_TRY(take_next_frame(run, source));
            continue;
        }
        SFX_TRY(sfx_run_advance(&run->plain, deadline));
        if (sfx_run_is_done(&run->plain) && run->plain.job == &run->layer_job.job) {
            sfx_layer_drawn(run->layer, run->job, run->hole, run->next);
        }
    } while (!sfx_hole_run_is_done(run) && sfx_now() < deadline);
    if (sfx_hole_run_is_done(run)) {
        sfx_layer_note_end(run->layer, run->job, run->hole);
    }
    return SFX_OK;
}

sfx_status sfx_hole_run_advance(sfx_hole_run *run, double deadline)
{
    const sfx_ring_source source = {run->job, run->hole, run->layer};
    const sfx_status status = take_frames(run, &source, deadline);
    const sfx_status flushed = sfx_ring_flush(&source);
    return status == SFX_OK ? flushed : status;
}
