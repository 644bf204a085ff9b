/* Multiplying a shader's unrounded output by a vertex colour. */
#pragma once

#include "pixels/image.h"

/* Rearranges a row of RGBA floats as all its reds, then all its greens, and so on.
 * `spare` has room for the row. */
void sfx_split_channels(float *row, int width, float *spare);

/* Writes `count` pixels, from channels that are `width` floats apart. The steps and their order are
 * those of `sfx_for_bytes` in shaders/host/wrapper.frag, so the bytes are the same as llvmpipe's.
 */
void sfx_tint(sfx_pixel *out, const float *reds, int width, int count, uint32_t color,
              bool straightens);
