/* Alpha arithmetic on rows of pixels. */
#include "pixels/alpha.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "vectorised.h"

enum {
    LANES = 8,   /* pixels in a vector */
    BLOCK = 128, /* pixels that share one test for opacity */
};

typedef uint32_t pixel_vector __attribute__((vector_size(4 * LANES)));
typedef uint16_t channel_vector __attribute__((vector_size(4 * LANES)));

/* a * b / 255, rounded to nearest, for bytes held in wider integers or vectors of them. */
#define SCALE_BYTE(a, b) (((a) * (b) + 128 + (((a) * (b) + 128) >> 8)) >> 8)

SFX_VECTORISED void sfx_premultiply(sfx_pixel *out, const sfx_pixel *straight, int count)
{
    for (int x = 0; x < count; x++) {
        const uint32_t pixel = straight[x];
        uint32_t result = pixel & SFX_OPAQUE;
        for (int channel = 0; channel < 3; channel++) {
            result |= SCALE_BYTE(sfx_channel(pixel, channel), sfx_alpha(pixel)) << (8 * channel);
        }
        out[x] = result;
    }
}

/* Blends in floating point, since dividing by a small alpha magnifies any rounding. */
static inline uint32_t blend_translucent(uint32_t above, uint32_t below)
{
    const float showing = (float)(int)(sfx_alpha(below) * (255 - sfx_alpha(above))) / 255.0F;
    const float alpha = (float)(int)sfx_alpha(above) + showing;
    const float reciprocal = 1.0F / (alpha + 1e-3F);
    uint32_t result = (uint32_t)(int)(alpha + 0.5F) << 24;
    for (int channel = 0; channel < 3; channel++) {
        const float light = (float)(int)sfx_channel(above, channel) * 255.0F +
                            (float)(int)sfx_channel(below, channel) * showing;
        result |= (uint32_t)sfx_min((int)(light * reciprocal + 0.5F), 255) << (8 * channel);
    }
    return above == 0 ? below : result;
}

SFX_VECTORISED void sfx_unpremultiply(sfx_pixel *pixels, int count)
{
    for (int x = 0; x < count; x++) {
        pixels[x] = blend_translucent(pixels[x], 0);
    }
}

/* Over an opaque pixel there is nothing to divide, so 16 bits a channel are enough. */
static inline void blend_opaque(sfx_pixel *out, const sfx_pixel *above, const sfx_pixel *below)
{
    channel_vector top;
    channel_vector bottom;
    memcpy(&top, above, sizeof top);
    memcpy(&bottom, below, sizeof bottom);
    const pixel_vector uncovered = ~(pixel_vector)top >> 24;
    const channel_vector weight = (channel_vector)(uncovered | uncovered << 16);
    channel_vector red_blue = (top & 0xFF) + SCALE_BYTE(bottom & 0xFF, weight);
    channel_vector green_alpha = (top >> 8) + SCALE_BYTE(bottom >> 8, weight);
    red_blue |= -(red_blue >> 8); /* a carry saturates the byte */
    green_alpha |= -(green_alpha >> 8);
    const channel_vector result = (red_blue & 0xFF) | green_alpha << 8;
    memcpy(out, &result, sizeof result);
}

static inline bool all_opaque(const sfx_pixel *pixels, int count)
{
    uint32_t common = SFX_OPAQUE;
    for (int x = 0; x < count; x++) {
        common &= pixels[x];
    }
    return common == SFX_OPAQUE;
}

SFX_VECTORISED void sfx_composite(sfx_pixel *out, const sfx_pixel *premultiplied,
                                  const sfx_pixel *below, int count)
{
    for (int start = 0; start < count; start += BLOCK) {
        const int end = sfx_min(start + BLOCK, count);
        int x = start;
        if (all_opaque(below + start, end - start)) {
            for (; x + LANES <= end; x += LANES) {
                blend_opaque(out + x, premultiplied + x, below + x);
            }
        }
        for (; x < end; x++) {
            out[x] = blend_translucent(premultiplied[x], below[x]);
        }
    }
}

uint32_t sfx_vertex_color(const double tint[4], double opacity)
{
    const uint32_t alpha = (uint32_t)lround(tint[3] * opacity);
    uint32_t color = alpha << 24;
    for (int channel = 0; channel < 3; channel++) {
        color |= ((uint32_t)lround(tint[channel]) * alpha / 255) << (8 * channel);
    }
    return color;
}
