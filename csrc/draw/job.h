/* A batch of frames to render: everything that may differ from one call to the next. */
#pragma once

#include <stdbool.h>

#include "draw/texture.h"
#include "pixels/image.h"

/* A few numbers for each frame. With a stride of 0, every frame has the same ones. */
typedef struct {
    const double *values;
    ptrdiff_t stride;
} sfx_column;

static inline const double *sfx_at(sfx_column column, ptrdiff_t frame)
{
    return column.values + frame * column.stride;
}

/* A promise about a sprite's pixels, which spares the shader most of them.
 *
 * The distance between two UVs is the length of their difference times (scale_u, scale_v).
 * Nothing is drawn nearer than `inner` to `center`, or further than `reach` from the middle of the
 * sprite. Further than `outer` from `center`, the pixels are those of the sprite with no hole. */
typedef struct {
    sfx_column center, scale_u, scale_v, inner, outer, reach;
} sfx_hole;

typedef struct {
    const char *name;
    sfx_texture *texture;
} sfx_sampler;

typedef struct {
    ptrdiff_t frame_count;
    sfx_pixel *out; /* the frames, packed; it overlaps no input */
    int width, height;

    const sfx_column *uniforms;  /* one for each input of the sprite */
    const sfx_sampler *samplers; /* any other sampler reads the sprite's texture */
    int sampler_count;
    sfx_column tint, opacity;
    sfx_column position; /* of the sprite's top-left pixel in the frame */
    sfx_hole hole;       /* read only if the sprite has a ring program */

    /* With no background (`data` is NULL) the shader's output is stored as it is. With one, that
     * output is premultiplied. Frame i lies on the image `background_index[i]` strides along. */
    sfx_image background;
    ptrdiff_t background_stride;
    sfx_column background_index;
} sfx_job;
