/* Images that shaders sample. All but `sfx_texture_release` need the context. */
#pragma once

#include "gl/objects.h"
#include "pixels/backdrop.h"

typedef enum {
    SFX_BYTES,    /* RGBA */
    SFX_SHORTS,   /* RGBA of 16 bits, which Mesa always filters at full precision */
    SFX_FLOATS,   /* RGBA */
    SFX_ONE_BYTE, /* red alone */
    SFX_ONE_INT,  /* a 32-bit integer */
    SFX_DEPTHS,
} sfx_texel_format;

/* The values of GL's texture parameters of those names, and the format to sample from. */
typedef struct {
    GLint wrap_s, wrap_t, min_filter, mag_filter;
    sfx_texel_format format;
} sfx_sampling;

/* The image must outlive the texture, which is uploaded on first use and again after a fork. */
typedef struct {
    sfx_image image;
    bool premultiplies; /* on upload */
    sfx_sampling sampling;
    unsigned serial; /* tells it from any texture that had its address before */
    sfx_object *object;
} sfx_texture;

/* Binds it to the active unit. */
sfx_status sfx_texture_bind(sfx_texture *texture);

void sfx_texture_release(sfx_texture *texture);

/* Puts a texture of undefined content in `*slot`, and leaves it bound to the active unit. */
sfx_status sfx_texture_allocate(sfx_object **slot, sfx_texel_format format, int width, int height);

/* Copies `area` of a picture to the same place in the bound texture. */
void sfx_texture_write(const sfx_backdrop *picture, sfx_rect area, bool premultiply,
                       bool upside_down);

/* Sets the bound texture's parameters, and makes its mipmaps if they call for any. */
void sfx_texture_apply(const sfx_sampling *sampling);

/* Has a unit read the nearest texel of its texture, or else go by that texture's own parameters. */
sfx_status sfx_texture_skip_filter(GLint unit, bool skips);
