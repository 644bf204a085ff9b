/* Drawing whole frames, stacked one below the other in the sprite's target. */
#include "draw/direct.h"

#include "draw/canvas.h"
#include "draw/hole.h"
#include "draw/pass.h"
#include "pixels/alpha.h"
#include "platform/vectorised.h"

enum {
    STACK_PIXELS = 1 << 19,
    BLOCK = 4, /* llvmpipe shades squares of this side, and takes derivatives within them */
    BAND = 64, /* and gives its threads squares of this side */
};

static int slot_height(const sfx_sprite_desc *desc)
{
    return (desc->height + BLOCK - 1) / BLOCK * BLOCK;
}

static sfx_rect shifted(sfx_rect area, int x, int y)
{
    return (sfx_rect){area.left + x, area.top + y, area.right + x, area.bottom + y};
}

int sfx_direct_capacity(const sfx_sprite *sprite)
{
    const sfx_sprite_desc *desc = &sprite->desc;
    if (!desc->stackable || desc->blends) {
        return 1;
    }
    const int pixels = desc->guarded_area ? desc->guarded_area : STACK_PIXELS;
    const int rows = sfx_min(pixels / desc->width, SFX_MAX_SIDE);
    return sfx_max(1, rows / slot_height(desc));
}

static sfx_status begin(const sfx_pass *pass, int slots)
{
    const sfx_sprite_desc *desc = &pass->sprite->desc;
    SFX_TRY(sfx_target_bind(&pass->sprite->target, desc->width, slots * slot_height(desc)));
    return sfx_pass_begin(pass, 0);
}

static void clear_target(void)
{
    glDisable(GL_SCISSOR_TEST);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
}

static sfx_status aim(const sfx_pass *pass, ptrdiff_t frame, bool solid, int top)
{
    glViewport(0, top, pass->sprite->desc.width, pass->sprite->desc.height);
    return sfx_pass_set_frame(pass, frame, solid);
}

static bool skips_hole(const sfx_sprite_desc *desc)
{
    return desc->ring_program && desc->height > 2 * BAND;
}

/* Draws a band at a time, each left and right of the columns that are empty all the way down. */
static void draw_around_hole(const sfx_pass *pass, ptrdiff_t frame, sfx_rect area, int top)
{
    static sfx_cuts cuts[SFX_MAX_SIDE];
    const sfx_sprite_desc *desc = &pass->sprite->desc;
    sfx_hole_cut(&pass->job->hole, frame, desc->width, desc->height, area, cuts);
    for (int first = area.top; first < area.bottom; first += BAND) {
        const int last = sfx_min(first + BAND, area.bottom);
        sfx_rect left = {area.right, first, area.left, last};
        sfx_rect right = left;
        for (int y = first; y < last; y++) {
            if (cuts[y].start < cuts[y].hole_start) {
                left.left = sfx_min(left.left, cuts[y].start);
                left.right = sfx_max(left.right, cuts[y].hole_start);
            }
            if (cuts[y].hole_end < cuts[y].end) {
                right.left = sfx_min(right.left, cuts[y].hole_end);
                right.right = sfx_max(right.right, cuts[y].end);
            }
        }
        if (left.right >= right.left) {
            left.left = sfx_min(left.left, right.left);
            left.right = sfx_max(left.right, right.right);
        } else {
            sfx_pass_draw(shifted(right, 0, top));
        }
        sfx_pass_draw(shifted(left, 0, top));
    }
}

SFX_VECTORISED static bool has_overrun_mark(const sfx_pixel *pixels, int count)
{
    int marks = 0;
    for (int x = 0; x < count; x++) {
        marks += pixels[x] == SFX_OVERRUN_MARK;
    }
    return marks > 0;
}

/* Copies `area` of the sprite from the slot at row `top` to its place on the canvas. */
static void read_area(const sfx_canvas *canvas, sfx_rect area, int top)
{
    if (area.left < area.right) {
        sfx_target_read(shifted(area, 0, top), sfx_canvas_at(canvas, area.left, area.top),
                        canvas->width);
    }
}

static sfx_status check_guards(const sfx_canvas *canvas, sfx_rect area)
{
    for (int y = area.top; y < area.bottom; y++) {
        if (has_overrun_mark(sfx_canvas_at(canvas, area.left, y), area.right - area.left)) {
            return sfx_fail(SFX_LOOP_OVERRUN, "a loop ran too long");
        }
    }
    return SFX_OK;
}

/* GL cannot be interrupted, so a shader that may run away is given a little at a time. */
static sfx_status draw_in_pieces(const sfx_canvas *canvas, int piece_area)
{
    const sfx_rect area = canvas->visible;
    const int width = sfx_max(1, area.right - area.left);
    const int grain = piece_area / width >= BAND ? BAND : BLOCK;
    const int rows = sfx_max(BLOCK, piece_area / width / grain * grain);
    const int columns = sfx_max(1, piece_area / rows);
    for (int y = area.top; y < area.bottom; y += rows) {
        for (int x = area.left; x < area.right; x += columns) {
            const sfx_rect piece = {x, y, sfx_min(x + columns, area.right),
                                    sfx_min(y + rows, area.bottom)};
            sfx_pass_draw(piece);
            read_area(canvas, piece, 0);
            SFX_TRY(check_guards(canvas, piece));
        }
    }
    return SFX_OK;
}

/* Completes a canvas whose visible area holds the shader's output or, if `blended`, the result. */
static void finish(const sfx_canvas *canvas, bool blended)
{
    static sfx_row_reader background;
    sfx_row_reader_start(&background, canvas->background);
    const sfx_rect area = shifted(canvas->visible, canvas->x, canvas->y);
    const int width = area.right - area.left;
    for (int y = 0; y < canvas->height; y++) {
        sfx_row_painter row = sfx_row_begin(canvas, &background, y);
        if (area.top <= y && y < area.bottom) {
            if (blended) {
                sfx_unpremultiply(row.out + area.left, width);
                sfx_row_keep(&row, area.left, width);
            } else {
                sfx_row_lay(&row, area.left, row.out + area.left, width);
            }
        }
        sfx_row_end(&row);
    }
}

/* Only GL knows which pixels the shader discards, so it does any unusual blending itself. */
static void draw_blended(const sfx_sprite *sprite, const sfx_canvas *canvas)
{
    const sfx_rect area = canvas->visible;
    if (area.left == area.right) {
        return;
    }
    glBindTexture(GL_TEXTURE_2D, sfx_object_name(sprite->target.texture));
    sfx_texture_write(canvas->background, shifted(area, canvas->x, canvas->y), area.left, area.top);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(sprite->desc.source_factor, sprite->desc.destination_factor, GL_ONE,
                        GL_ONE_MINUS_SRC_ALPHA);
    sfx_pass_draw(area);
    glDisable(GL_BLEND);
    read_area(canvas, area, 0);
}

static sfx_status render_with_care(const sfx_pass *pass, ptrdiff_t frame)
{
    const sfx_sprite_desc *desc = &pass->sprite->desc;
    const sfx_canvas canvas = sfx_canvas_of(pass->job, frame, desc->width, desc->height);
    SFX_TRY(aim(pass, frame, false, 0));
    if (desc->guarded_area) { /* unblended in any case, since blending would hide the marks */
        SFX_TRY(draw_in_pieces(&canvas, desc->guarded_area));
    }
    if (desc->blends) {
        draw_blended(pass->sprite, &canvas);
    }
    finish(&canvas, desc->blends);
    return SFX_OK;
}

static sfx_status render_stack(const sfx_pass *pass, ptrdiff_t first, int count)
{
    const sfx_sprite_desc *desc = &pass->sprite->desc;
    for (int slot = 0; slot < count; slot++) {
        const int top = slot * slot_height(desc);
        const sfx_canvas canvas = sfx_canvas_of(pass->job, first + slot, desc->width, desc->height);
        SFX_TRY(aim(pass, first + slot, false, top));
        if (skips_hole(desc)) {
            draw_around_hole(pass, first + slot, canvas.visible, top);
        } else {
            sfx_pass_draw(shifted(canvas.visible, 0, top));
        }
    }
    sfx_target_await_briefly();
    for (int slot = 0; slot < count; slot++) {
        const sfx_canvas canvas = sfx_canvas_of(pass->job, first + slot, desc->width, desc->height);
        read_area(&canvas, canvas.visible, slot * slot_height(desc));
        if (desc->guarded_area) {
            SFX_TRY(check_guards(&canvas, canvas.visible));
        }
        finish(&canvas, false);
    }
    return SFX_OK;
}

sfx_status sfx_direct_render(sfx_sprite *sprite, const sfx_job *job, ptrdiff_t first, int count)
{
    const sfx_sprite_desc *desc = &sprite->desc;
    const sfx_pass pass = {sprite, job, desc->program};
    SFX_TRY(begin(&pass, count));
    if (!desc->covers || skips_hole(desc)) {
        clear_target();
    }
    if (desc->blends || (desc->guarded_area && count == 1)) {
        return render_with_care(&pass, first);
    }
    return render_stack(&pass, first, count);
}

sfx_status sfx_direct_render_solid(sfx_sprite *sprite, const sfx_job *job, ptrdiff_t frame,
                                   sfx_pixel *pixels)
{
    const sfx_pass pass = {sprite, job, sprite->desc.program};
    const sfx_rect whole = {0, 0, sprite->desc.width, sprite->desc.height};
    SFX_TRY(begin(&pass, 1));
    SFX_TRY(aim(&pass, frame, true, 0));
    sfx_pass_draw(whole);
    sfx_target_read(whole, pixels, whole.right);
    return SFX_OK;
}
