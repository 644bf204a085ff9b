/* Alpha arithmetic on rows of pixels. */
#include "pixels/alpha.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "platform/vectorised.h"

enum {
    LANES = 8,         /* pixels in a vector */
    BLOCK = 4 * LANES, /* pixels that share one test for opacity */
};

/* Views of the same bytes. They pass by pointer, since not every target has registers for them. */
typedef uint8_t byte_vector __attribute__((vector_size(4 * LANES), aligned(1), may_alias));
typedef uint16_t pair_vector __attribute__((vector_size(4 * LANES), aligned(1), may_alias));
typedef uint32_t pixel_vector __attribute__((vector_size(4 * LANES), aligned(1), may_alias));

/* Each channel of each pixel times that pixel's weight over 255, rounded to nearest. */
static inline void scale(pixel_vector *pixels, const pixel_vector *weights)
{
    const pair_vector weight = (pair_vector)(*weights | *weights << 16);
    const pair_vector red_blue = ((pair_vector)*pixels & 0xFF) * weight + 128;
    const pair_vector green_alpha = ((pair_vector)*pixels >> 8) * weight + 128;
    *pixels = (pixel_vector)((red_blue + (red_blue >> 8)) >> 8 |
                             ((green_alpha + (green_alpha >> 8)) & 0xFF00));
}

static inline void premultiply_vector(pixel_vector *pixels)
{
    const pixel_vector alphas = *pixels >> 24;
    *pixels |= SFX_OPAQUE;
    scale(pixels, &alphas);
}

SFX_VECTORISED static void premultiply_row(sfx_pixel *out, const sfx_pixel *straight, int count)
{
    int x = 0;
    for (; x + LANES <= count; x += LANES) {
        pixel_vector pixels = *(const pixel_vector *)(straight + x);
        premultiply_vector(&pixels);
        *(pixel_vector *)(out + x) = pixels;
    }
    pixel_vector rest = {0};
    memcpy(&rest, straight + x, (size_t)(count - x) * sizeof *straight);
    premultiply_vector(&rest);
    memcpy(out + x, &rest, (size_t)(count - x) * sizeof *out);
}

/* Blends in floating point, since dividing by a small alpha magnifies any rounding. */
static inline uint32_t blend_translucent(uint32_t above, uint32_t below)
{
    const float showing = (float)(int)(sfx_alpha(below) * (255 - sfx_alpha(above))) / 255.0F;
    float alpha = (float)(int)sfx_alpha(above) + showing;
    float light[3];
    for (int channel = 0; channel < 3; channel++) {
        light[channel] = (float)(int)sfx_channel(above, channel) * 255.0F +
                         (float)(int)sfx_channel(below, channel) * showing;
        const float needed = light[channel] * (1 / 255.0F);
        alpha = needed > alpha ? needed : alpha;
    }
    alpha = alpha < 255 ? alpha : 255;
    const float reciprocal = 1.0F / (alpha + 1e-3F);
    uint32_t result = (uint32_t)(int)(alpha + 0.5F) << 24;
    for (int channel = 0; channel < 3; channel++) {
        result |= (uint32_t)sfx_min((int)(light[channel] * reciprocal + 0.5F), 255)
                  << (8 * channel);
    }
    return above == 0 ? below : result;
}

/* Over an opaque pixel there is nothing to divide, so 16 bits a channel are enough. */
static inline void blend_opaque(sfx_pixel *out, const sfx_pixel *above, const sfx_pixel *below)
{
    const byte_vector top = *(const byte_vector *)above;
    const byte_vector room = ~top;
    const pixel_vector uncovered = (pixel_vector)room >> 24;
    pixel_vector scaled = *(const pixel_vector *)below;
    scale(&scaled, &uncovered);
    byte_vector showing = (byte_vector)scaled;
    for (int i = 0; i < 4 * LANES; i++) { /* a shader may write more colour than alpha */
        showing[i] = showing[i] < room[i] ? showing[i] : room[i];
    }
    *(byte_vector *)out = top + showing;
}

static inline bool block_is_opaque(const sfx_pixel *pixels)
{
    const pixel_vector *vectors = (const pixel_vector *)pixels;
    const pixel_vector common = vectors[0] & vectors[1] & vectors[2] & vectors[3];
    uint64_t pairs[LANES / 2];
    memcpy(pairs, &common, sizeof pairs);
    const uint64_t pair = pairs[0] & pairs[1] & pairs[2] & pairs[3];
    return sfx_alpha((uint32_t)(pair & pair >> 32)) == 255;
}

SFX_VECTORISED static void unpremultiply_row(sfx_pixel *pixels, int count)
{
    int x = 0;
    while (x + BLOCK <= count && block_is_opaque(pixels + x)) {
        x += BLOCK;
    }
    for (; x < count; x++) {
        pixels[x] = blend_translucent(pixels[x], 0);
    }
}

SFX_VECTORISED static void composite_row(sfx_pixel *out, const sfx_pixel *premultiplied,
                                         const sfx_pixel *below, int count)
{
    int x = 0;
    for (; x + BLOCK <= count && block_is_opaque(below + x); x += BLOCK) {
        for (int i = x; i < x + BLOCK; i += LANES) {
            blend_opaque(out + i, premultiplied + i, below + i);
        }
    }
    if (count - x < BLOCK) { /* many runs are this short, so the rest is padded to a block */
        const size_t bytes = (size_t)(count - x) * sizeof *out;
        sfx_pixel top[BLOCK] = {0};
        sfx_pixel under[BLOCK];
        memset(under, 0xFF, sizeof under);
        memcpy(top, premultiplied + x, bytes);
        memcpy(under, below + x, bytes);
        if (block_is_opaque(under)) {
            for (int i = 0; i < count - x; i += LANES) {
                blend_opaque(under + i, top + i, under + i);
            }
            memcpy(out + x, under, bytes);
            return;
        }
    }
    for (; x < count; x++) {
        out[x] = blend_translucent(premultiplied[x], below[x]);
    }
}

SFX_VECTORISED static uint32_t bits_in_common(const sfx_pixel *pixels, int count)
{
    uint32_t common = UINT32_MAX;
    for (int x = 0; x < count; x++) {
        common &= pixels[x];
    }
    return common;
}

bool sfx_is_opaque(const sfx_pixel *pixels, int count)
{
    return sfx_alpha(bits_in_common(pixels, count)) == 255;
}

void sfx_premultiply(sfx_pixel *out, const sfx_pixel *straight, int count)
{
    premultiply_row(out, straight, count);
}

void sfx_unpremultiply(sfx_pixel *pixels, int count)
{
    unpremultiply_row(pixels, count);
}

void sfx_composite(sfx_pixel *out, const sfx_pixel *premultiplied, const sfx_pixel *below,
                   int count)
{
    composite_row(out, premultiplied, below, count);
}

uint32_t sfx_vertex_color(const double tint[4], double opacity, bool premultiplied)
{
    const uint32_t alpha = (uint32_t)lround(tint[3] * opacity);
    const uint32_t weight = premultiplied ? alpha : 255;
    uint32_t color = alpha << 24;
    for (int channel = 0; channel < 3; channel++) {
        color |= ((uint32_t)lround(tint[channel]) * weight / 255) << (8 * channel);
    }
    return color;
}
