/* Images that shaders sample, and targets that they draw into. */
#pragma once

#include "draw/objects.h"
#include "pixels/image.h"

/* The image must outlive the texture, which is uploaded on first use and again after a fork. */
typedef struct {
    sfx_image image;
    sfx_object *object;
} sfx_texture;

/* Binds it to the active unit as the engine has it: premultiplied, linear and clamped. */
sfx_status sfx_texture_bind(sfx_texture *texture);

/* Needs no context. */
void sfx_texture_release(sfx_texture *texture);

typedef enum {
    SFX_COLORS,   /* RGBA bytes, filtered */
    SFX_INTEGERS, /* one 32-bit integer a texel */
} sfx_texel_format;

/* Puts a texture of undefined content in `*slot`, and leaves it bound to the active unit. */
sfx_status sfx_texture_allocate(sfx_object **slot, sfx_texel_format format, int width, int height);

/* Premultiplies `area` of an image into the bound texture, with its top left at (x, y). */
void sfx_texture_write(sfx_image image, sfx_rect area, int x, int y);

/* We draw upside down by GL's convention, so a target's row 0 is the top of the picture. */
typedef struct {
    sfx_object *texture, *framebuffer;
    int width, height;
} sfx_target;

/* Binds a target that is at least this large, making it if need be. */
sfx_status sfx_target_bind(sfx_target *target, int width, int height);

/* Polls for a moment for drawing to end. A small frame is done sooner than a thread that went to
 * sleep in `sfx_target_read` could be woken. */
void sfx_target_await_briefly(void);

/* Waits for drawing to end, and copies `area` of the bound target to rows `pitch` pixels apart. */
void sfx_target_read(sfx_rect area, sfx_pixel *out, int pitch);

/* Needs no context. */
void sfx_target_release(sfx_target *target);
