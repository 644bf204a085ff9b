/* Premultiplied and straight alpha, and laying one over the other. Outputs may be inputs. */
#pragma once

#include "pixels/image.h"

bool sfx_is_opaque(const sfx_pixel *pixels, int count);

/* Rounds to nearest. */
void sfx_premultiply(sfx_pixel *out, const sfx_pixel *straight, int count);

/* Straight alpha cannot hold light that is brighter than its alpha, such as an additive glow.
 * There, and in `sfx_composite`, alpha rises just enough, so the picture over black is exact. */
void sfx_unpremultiply(sfx_pixel *pixels, int count);

/* The usual blend: ONE, ONE_MINUS_SRC_ALPHA. `below` and `out` have straight alpha. */
void sfx_composite(sfx_pixel *out, const sfx_pixel *premultiplied, const sfx_pixel *below,
                   int count);

/* The vertex colour for a tint (RGBA, 0 to 255) and an opacity (0 to 1). Premultiplying it
 * truncates. */
uint32_t sfx_vertex_color(const double tint[4], double opacity, bool premultiplied);
