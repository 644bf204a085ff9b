/* Stepping through frames, passes, draws and pieces of draws. */
#include "draw/run.h"

#include <math.h>

#include "context/context.h"
#include "draw/geometry.h"
#include "draw/guard.h"
#include "platform/clock.h"

/* Work on one core, as the materials estimate it. */
static const double TURN_NS = 2.5e8;
static const double DRAW_NS = 2e4;

enum {
    BLOCK = 4, /* llvmpipe shades squares of this side */
    TILE = 64, /* and gives its threads squares of this side */
    BUDGET_GROWTH = 8,
};

typedef struct {
    sfx_run *run;
    sfx_surface surface;
    double queued_ns;
    bool has_depth;
    bool over;          /* no more may be queued */
    sfx_rect unchecked; /* of the target: what a guarded draw has covered */
} turn;

static double pixel_ns(const sfx_draw *draw, const sfx_screen *screen)
{
    return 1 + draw->material->pixel_ns + draw->material->turn_ns * screen->turn_budget;
}

/* The nth of the pieces that cover `area`, none of which is more than a turn's work. They are
 * wide, so that they span tiles for every thread. Empty if there is no such piece. */
static sfx_rect piece_of(sfx_rect area, int index, double each_pixel_ns)
{
    const int pixels = (int)fmin(fmax(TURN_NS / each_pixel_ns, BLOCK * BLOCK), 1 << 28);
    if (sfx_is_empty(area) || sfx_width(area) * sfx_height(area) <= pixels) {
        return index ? (sfx_rect){0} : area;
    }
    const int grain = pixels / sfx_width(area) >= TILE ? TILE : BLOCK;
    const int rows = sfx_max(BLOCK, pixels / sfx_width(area) / grain * grain);
    const int columns = sfx_min(pixels / rows, sfx_width(area));
    const int across = (sfx_width(area) + columns - 1) / columns;
    const int left = area.left + index % across * columns;
    const int top = area.top + index / across * rows;
    return sfx_intersection(area, (sfx_rect){left, top, left + columns, top + rows});
}

static void draw_piece(turn *self, const sfx_draw *draw, ptrdiff_t frame, const sfx_screen *screen,
                       sfx_rect piece)
{
    static sfx_rect parts[SFX_MAX_PARTS];
    const sfx_job *job = self->run->job;
    parts[0] = piece;
    const int count = job->narrow ? job->narrow(job->narrow_context, frame, piece, parts) : 1;
    for (int i = 0; i < count; i++) {
        sfx_state_draw(draw->vertex_count, sfx_shifted(parts[i], screen->x, screen->y));
    }
    self->unchecked = sfx_union(self->unchecked, sfx_shifted(piece, screen->x, screen->y));
}

/* Draws what is left of one frame's draw, unless the turn ends first. */
static sfx_status draw_slot(turn *self, const sfx_draw *draw)
{
    sfx_progress *at = &self->run->progress;
    const ptrdiff_t frame = at->stack.first + at->slot;
    const sfx_screen screen = sfx_surface_screen(&self->surface, at->slot);
    sfx_rect area = sfx_bounds_of(draw, frame, screen.width, screen.height).area;
    if (!screen.top_row_first) {
        area = (sfx_rect){area.left, screen.height - area.bottom, area.right,
                          screen.height - area.top};
    }
    SFX_TRY(sfx_state_set_frame(draw, self->run->workspace, frame, &screen));
    for (;; at->piece++) {
        const sfx_rect piece = piece_of(area, at->piece, pixel_ns(draw, &screen));
        if (sfx_is_empty(piece)) {
            at->piece = 0;
            at->slot++;
            return SFX_OK;
        }
        const double ns = DRAW_NS + pixel_ns(draw, &screen) * sfx_width(piece) * sfx_height(piece);
        self->over = self->queued_ns > 0 && self->queued_ns + ns > TURN_NS;
        if (self->over) {
            return SFX_OK;
        }
        self->queued_ns += ns;
        draw_piece(self, draw, frame, &screen, piece);
    }
}

static sfx_status draw_slots(turn *self, const sfx_draw *draw, sfx_target *target)
{
    sfx_progress *at = &self->run->progress;
    const bool guarded = draw->material->turn_ns > 0;
    SFX_TRY(sfx_state_begin(draw, self->run->workspace, sfx_surface_blends(&self->surface),
                            self->has_depth));
    if (guarded) {
        SFX_TRY(sfx_guard_begin(target));
    }
    self->unchecked = (sfx_rect){0};
    sfx_status status = SFX_OK;
    while (status == SFX_OK && at->slot < at->stack.count && !self->over) {
        status = draw_slot(self, draw);
    }
    if (guarded) {
        sfx_guard_end(self->unchecked, &at->most_turns);
    }
    return status;
}

/* A blended picture cannot be mended, so the frames begin again with a larger budget. */
static sfx_status start_again(turn *self)
{
    sfx_run *run = self->run;
    int *budget = &run->workspace->turn_budget;
    if (*budget == SFX_MAX_LOOP_TURNS) {
        *budget = sfx_guard_budget_for(0);
        return sfx_fail(SFX_LOOP_OVERRUN, "a loop ran too long");
    }
    *budget = sfx_min(*budget * BUDGET_GROWTH, SFX_MAX_LOOP_TURNS);
    run->progress = (sfx_progress){0};
    self->over = true;
    return SFX_OK;
}

/* Only a second draw that tests depth can be hidden by it. */
static bool needs_depth(const sfx_pass *pass)
{
    int testing = 0;
    for (int i = 0; i < pass->draw_count; i++) {
        testing += pass->draws[i].material->depth_test != 0;
    }
    return testing > 1;
}

/* Draws what is left of the pass, and finishes it, unless the turn ends first. */
static sfx_status draw_pass(turn *self)
{
    sfx_run *run = self->run;
    sfx_progress *at = &run->progress;
    const sfx_pass *pass = &run->job->passes[at->pass];
    self->surface = (sfx_surface){run->job, run->workspace, &at->stack, at->pass};
    sfx_target *target = NULL;
    SFX_TRY(sfx_surface_bind(&self->surface, &target));
    self->has_depth = needs_depth(pass);
    if (!at->prepared) {
        SFX_TRY(self->has_depth ? sfx_target_reset_depth(target) : SFX_OK);
        sfx_surface_prepare(&self->surface);
        at->prepared = true;
    }
    for (; at->draw < pass->draw_count; at->draw++, at->slot = 0) {
        SFX_TRY(draw_slots(self, &pass->draws[at->draw], target));
        if (at->most_turns > SFX_MAX_LOOP_TURNS) {
            return start_again(self);
        }
        if (self->over) {
            return SFX_OK;
        }
    }
    SFX_TRY(sfx_surface_finish(&self->surface));
    at->pass++;
    at->prepared = false;
    at->draw = 0;
    return SFX_OK;
}

sfx_status sfx_run_advance(sfx_run *run, double deadline)
{
    SFX_TRY(sfx_workspace_reserve(run->workspace, run->job->pass_count));
    int *budget = &run->workspace->turn_budget;
    *budget = sfx_max(*budget, sfx_guard_budget_for(0));
    sfx_progress *at = &run->progress;
    do {
        if (at->generation != sfx_context_generation()) { /* not begun, or lost in a fork */
            *at = (sfx_progress){.stack = sfx_stack_from(run->job, run->next, run->end),
                                 .generation = sfx_context_generation()};
        }
        turn work = {.run = run};
        while (at->pass < run->job->pass_count) {
            SFX_TRY(draw_pass(&work));
            if (work.over) {
                glFinish();
                return SFX_OK;
            }
        }
        run->next += at->stack.count;
        *budget = sfx_guard_budget_for(at->most_turns);
        *at = (sfx_progress){0};
    } while (!sfx_run_is_done(run) && sfx_now() < deadline);
    return SFX_OK;
}
