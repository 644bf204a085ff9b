/* Textures to draw into. All but `sfx_target_release` need the context. */
#pragma once

#include "gl/texture.h"

/* Start with it zeroed. */
typedef struct {
    sfx_object *texture, *framebuffer;
    sfx_object *side_channel; /* a byte for each pixel, if one was asked for */
    sfx_object *depth;        /* likewise */
    sfx_texel_format format;
    int width, height;
} sfx_target;

typedef enum {
    SFX_AT_LEAST,
    SFX_EXACTLY,
} sfx_fit;

/* Binds the target. If it has to be made anew to fit, its content is undefined. */
sfx_status sfx_target_bind(sfx_target *target, sfx_texel_format format, int width, int height,
                           sfx_fit fit);

/* Gives the bound target a second attachment, for a shader's second output. */
sfx_status sfx_target_add_side_channel(sfx_target *target);

/* Gives the bound target a depth buffer, with everything in it furthest away. */
sfx_status sfx_target_reset_depth(sfx_target *target);

/* Fills `area` of the bound target with a pixel. */
void sfx_target_clear(sfx_rect area, uint32_t pixel);

/* Polls for a moment for drawing to end. A small frame is done sooner than a thread that went to
 * sleep in `sfx_target_read` could be woken. */
void sfx_target_await_briefly(void);

/* Waits for drawing to end, and copies `area` of the bound target to rows `pitch` pixels apart.
 * `type` is GL_UNSIGNED_BYTE or GL_FLOAT. */
void sfx_target_read(sfx_rect area, GLenum type, void *out, int pitch);

void sfx_target_release(sfx_target *target);
