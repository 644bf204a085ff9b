/* Premultiplied and straight alpha, and laying one over the other. Outputs may be inputs. */
#pragma once

#include "pixels/image.h"

/* Rounds to nearest, as the engine does when it uploads a texture. */
void sfx_premultiply(sfx_pixel *out, const sfx_pixel *straight, int count);

/* Colour brighter than its alpha allows is clipped. */
void sfx_unpremultiply(sfx_pixel *pixels, int count);

/* The engine's default blend. `below` and `out` have straight alpha. */
void sfx_composite(sfx_pixel *out, const sfx_pixel *premultiplied, const sfx_pixel *below,
                   int count);

/* The engine's vertex colour for a tint (RGBA, 0 to 255) and an opacity (0 to 1). */
uint32_t sfx_vertex_color(const double tint[4], double opacity);
