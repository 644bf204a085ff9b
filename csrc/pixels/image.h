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

/* A borrowed RGB or RGBA image with straight alpha. Strides are in bytes, and may be anything. */
typedef struct {
    const uint8_t *data;
    int width, height, channels;
    ptrdiff_t row_stride, pixel_stride, channel_stride;
} sfx_image;

uint32_t sfx_first_pixel(sfx_image image);

/* Reads the rows of an image as packed RGBA, converting only those that need it. */
typedef struct {
    sfx_image image;
    const uint8_t *converted; /* the row that `buffer` holds */
    sfx_pixel buffer[SFX_MAX_SIDE];
} sfx_row_reader;

void sfx_row_reader_start(sfx_row_reader *reader, sfx_image image);

/* The result is good until the next call. */
const sfx_pixel *sfx_read_row(sfx_row_reader *reader, int y);
