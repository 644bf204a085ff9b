/* Laying frames out in a target, filling it with their background, and reading them back. */
#include "draw/surface.h"

#include "draw/canvas.h"
#include "draw/geometry.h"
#include "pixels/alpha.h"

enum {
    STACK_PIXELS = 1 << 19,
    MAX_STACKED = 1024,
    BLOCK = 4, /* llvmpipe shades squares of this side, and takes derivatives within them */
};

static const sfx_pass *pass_of(const sfx_surface *surface)
{
    return &surface->job->passes[surface->pass];
}

static bool is_last(const sfx_surface *surface)
{
    return surface->pass == surface->job->pass_count - 1;
}

static bool is_laid_by_us(const sfx_job *job)
{
    const sfx_pass *pass = sfx_last_pass(job);
    if (pass->draw_count != 1 || pass->is_partial || job->output == SFX_RAW) {
        return false;
    }
    const sfx_blend blend = pass->draws->material->blend;
    return blend.source == GL_ONE && blend.destination == GL_ONE_MINUS_SRC_ALPHA &&
           blend.source_alpha == GL_ONE && blend.destination_alpha == GL_ONE_MINUS_SRC_ALPHA &&
           blend.equation == GL_FUNC_ADD && blend.alpha_equation == GL_FUNC_ADD;
}

/* The part of an output frame that is drawn in GL and read back. */
static sfx_rect window_of(const sfx_job *job, ptrdiff_t frame)
{
    const sfx_pass *pass = sfx_last_pass(job);
    if (job->output == SFX_RAW) {
        return (sfx_rect){0, 0, pass->width, pass->height};
    }
    sfx_rect window = {0};
    for (int i = 0; i < pass->draw_count; i++) {
        const sfx_bounds bounds = sfx_bounds_of(&pass->draws[i], frame, pass->width, pass->height);
        window = sfx_union(window, bounds.area);
    }
    return window;
}

sfx_stack sfx_stack_from(const sfx_job *job, ptrdiff_t first, ptrdiff_t end)
{
    if (!is_laid_by_us(job)) {
        return (sfx_stack){first, 1, sfx_last_pass(job)->width, sfx_last_pass(job)->height};
    }
    const bool stacks = job->pass_count == 1 && job->passes->draws->material->repeatable;
    sfx_stack stack = {.first = first, .slot_width = 1, .slot_height = BLOCK};
    do {
        const sfx_rect window = window_of(job, first + stack.count);
        const int width = sfx_max(stack.slot_width, window.left % BLOCK + sfx_width(window));
        const int height = sfx_max(stack.slot_height, window.top % BLOCK + sfx_height(window));
        const int slot_height = (height + BLOCK - 1) / BLOCK * BLOCK;
        const int rows = slot_height * (stack.count + 1);
        if (stack.count && (rows > SFX_MAX_SIDE || rows * width > STACK_PIXELS)) {
            break;
        }
        stack = (sfx_stack){first, stack.count + 1, width, slot_height};
    } while (stacks && stack.count < MAX_STACKED && first + stack.count < end);
    return stack;
}

bool sfx_surface_blends(const sfx_surface *surface)
{
    return !is_last(surface) || (surface->job->output != SFX_RAW && !is_laid_by_us(surface->job));
}

sfx_status sfx_surface_bind(const sfx_surface *surface, sfx_target **target)
{
    const sfx_pass *pass = pass_of(surface);
    const sfx_stack *stack = surface->stack;
    *target = &surface->workspace->passes[surface->pass].drawn;
    if (!is_last(surface)) {
        return sfx_target_bind(*target, SFX_BYTES, pass->width, pass->height, SFX_EXACTLY);
    }
    return sfx_target_bind(*target, surface->job->output == SFX_RAW ? SFX_FLOATS : SFX_BYTES,
                           stack->slot_width, stack->count * stack->slot_height, SFX_AT_LEAST);
}

static sfx_rect window_in(const sfx_surface *surface, int slot)
{
    const sfx_pass *pass = pass_of(surface);
    return is_last(surface) ? window_of(surface->job, surface->stack->first + slot)
                            : (sfx_rect){0, 0, pass->width, pass->height};
}

sfx_screen sfx_surface_screen(const sfx_surface *surface, int slot)
{
    const sfx_pass *pass = pass_of(surface);
    const bool blends = sfx_surface_blends(surface);
    /* Blended draws get the whole screen, so that no draw's rounding depends on where others are.
     */
    const sfx_rect window = blends ? (sfx_rect){0} : window_in(surface, slot);
    return (sfx_screen){
        .width = pass->width,
        .height = pass->height,
        .x = -(window.left / BLOCK * BLOCK),
        .y = slot * surface->stack->slot_height - window.top / BLOCK * BLOCK,
        .top_row_first = is_last(surface),
        .straightens = !blends && surface->job->output == SFX_STRAIGHT && !sfx_has_backdrop(pass),
        .turn_budget = surface->workspace->turn_budget,
    };
}

static bool is_overdrawn_whole(const sfx_surface *surface)
{
    const sfx_pass *pass = pass_of(surface);
    bool filled = is_last(surface) && is_laid_by_us(surface->job) && !surface->job->narrow;
    for (int slot = 0; filled && slot < surface->stack->count; slot++) {
        const ptrdiff_t frame = surface->stack->first + slot;
        filled = sfx_bounds_of(pass->draws, frame, pass->width, pass->height).filled;
    }
    return filled;
}

void sfx_surface_prepare(const sfx_surface *surface)
{
    if (!sfx_surface_blends(surface)) {
        if (!is_overdrawn_whole(surface)) {
            sfx_target_clear((sfx_rect){0, 0, SFX_MAX_SIDE, SFX_MAX_SIDE}, 0);
        }
        return;
    }
    const sfx_backdrop backdrop = sfx_backdrop_of(pass_of(surface), surface->stack->first);
    const sfx_image background = backdrop.background;
    const sfx_rect window = window_in(surface, 0);
    if (!backdrop.map && background.row_stride == 0 && background.pixel_stride == 0) {
        sfx_pixel color = background.data ? sfx_pixel_at(&background, 0, 0) : 0;
        sfx_premultiply(&color, &color, 1);
        sfx_target_clear(window, color);
    } else if (!sfx_is_empty(window)) {
        const sfx_target *target = &surface->workspace->passes[surface->pass].drawn;
        glBindTexture(GL_TEXTURE_2D, sfx_object_name(target->texture));
        sfx_texture_write(&backdrop, window, true, !is_last(surface));
    }
}

static sfx_status make_picture(const sfx_surface *surface)
{
    const sfx_pass *pass = pass_of(surface);
    sfx_pass_targets *targets = &surface->workspace->passes[surface->pass];
    const sfx_target *sampled = &targets->drawn;
    sfx_target_await_briefly();
    glFinish(); /* a vertex stage may read it, and llvmpipe runs those without waiting */
    glDisable(GL_SCISSOR_TEST);
    if (pass->sampling.format != SFX_BYTES) {
        sampled = &targets->converted;
        SFX_TRY(sfx_target_bind(&targets->converted, pass->sampling.format, pass->width,
                                pass->height, SFX_EXACTLY));
        glBindFramebuffer(GL_READ_FRAMEBUFFER, sfx_object_name(targets->drawn.framebuffer));
        glBlitFramebuffer(0, 0, pass->width, pass->height, 0, 0, pass->width, pass->height,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    targets->picture = sfx_object_name(sampled->texture);
    glBindTexture(GL_TEXTURE_2D, targets->picture);
    sfx_texture_apply(&pass->sampling);
    return SFX_OK;
}

/* Completes a canvas whose `window` holds what GL drew. */
static void complete(const sfx_surface *surface, const sfx_canvas *canvas, sfx_rect window)
{
    static sfx_backdrop_reader backdrop;
    sfx_backdrop_reader_start(&backdrop, &canvas->backdrop);
    const bool has_background_already = sfx_surface_blends(surface);
    const int width = sfx_width(window);
    for (int y = 0; y < canvas->height; y++) {
        sfx_row_painter row = sfx_row_begin(canvas, &backdrop, y);
        if (window.top <= y && y < window.bottom) {
            if (has_background_already) {
                sfx_unpremultiply(row.out + window.left, width);
                sfx_row_keep(&row, window.left, width);
            } else {
                sfx_row_lay(&row, window.left, row.out + window.left, width);
            }
        }
        sfx_row_end(&row);
    }
}

static void read_frame(const sfx_surface *surface, int slot)
{
    const sfx_job *job = surface->job;
    const ptrdiff_t frame = surface->stack->first + slot;
    const sfx_rect window = window_in(surface, slot);
    const sfx_screen screen = sfx_surface_screen(surface, slot);
    if (job->output == SFX_RAW) {
        sfx_target_read(window, GL_FLOAT, job->out + frame * job->frame_bytes, screen.width);
        return;
    }
    const sfx_canvas canvas = sfx_canvas_of(job, frame);
    if (!sfx_is_empty(window)) {
        sfx_target_read(sfx_shifted(window, screen.x, screen.y), GL_UNSIGNED_BYTE,
                        sfx_canvas_at(&canvas, window.left, window.top), canvas.width);
    }
    complete(surface, &canvas, window);
}

sfx_status sfx_surface_finish(const sfx_surface *surface)
{
    if (!is_last(surface)) {
        return make_picture(surface);
    }
    sfx_target_await_briefly();
    for (int slot = 0; slot < surface->stack->count; slot++) {
        read_frame(surface, slot);
    }
    return SFX_OK;
}
