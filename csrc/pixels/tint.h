/* Multiplying a shader's unrounded output by a vertex colour. */
#pragma once

#include "pixels/image.h"

/* Rearranges a row of RGBA floats in short blocks: each has its reds, then its greens, and so on.
 */
void sfx_split_channels(float *row, int width);

/* Writes the pixels of such a row from `start` up to `end`. The steps and their order are those of
 * `sfx_for_bytes` in shaders/host/wrapper.frag, so the bytes are the same as llvmpipe's. */
void sfx_tint(sfx_pixel *out, const float *row, int width, int start, int end, uint32_t color,
              bool straightens);
