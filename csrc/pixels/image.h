/* Pixels and images as they lie in memory. Row 0 is the top. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "pixels/rect.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "spritefx packs pixels for little-endian CPUs"
#endif

enum {
    SFX_MAX_SIDE = 16384
};

/* The bytes R, G, B and A. They come from byte arrays, which may start at any address. */
typedef uint32_t __attribute__((aligned(1), may_alias)) sfx_pixel;

#define SFX_OPAQUE 0xFF000000U

static inline uint32_t sfx_alpha(uint32_t pixel)
{
    return pixel >> 24;
}

static inline uint32_t sfx_channel(uint32_t pixel, int channel)
{
    return (pixel >> (8 * channel)) & 0xFFU;
}

static inline void sfx_to_floats(uint32_t pixel, float channels[4])
{
    for (int channel = 0; channel < 4; channel++) {
        channels[channel] = (float)sfx_channel(pixel, channel) / 255;
    }
}

/* A borrowed RGB or RGBA image with straight alpha. Strides are in bytes, and may be anything. */
typedef struct {
    const uint8_t *data;
    int width, height, channels;
    ptrdiff_t row_stride, pixel_stride, channel_stride;
} sfx_image;

static inline uint32_t sfx_pixel_at(const sfx_image *image, int x, int y)
{
    const uint8_t *red = image->data + y * image->row_stride + x * image->pixel_stride;
    const ptrdiff_t step = image->channel_stride;
    const uint32_t alpha = image->channels == 4 ? red[3 * step] : 0xFF;
    return red[0] | (uint32_t)red[step] << 8 | (uint32_t)red[2 * step] << 16 | alpha << 24;
}

/* Reads the rows of an image as packed RGBA, converting only those that need it. */
typedef struct {
    sfx_image image;
    const uint8_t *converted; /* the row that `buffer` holds */
    sfx_pixel buffer[SFX_MAX_SIDE];
} sfx_row_reader;

void sfx_row_reader_start(sfx_row_reader *reader, sfx_image image);

/* The result is good until the next call. */
const sfx_pixel *sfx_read_row(sfx_row_reader *reader, int y);
