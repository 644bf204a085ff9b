/* Choosing a palette for a picture. */
#pragma once

#include <stdbool.h>

#include "pixels/image.h"

enum {
    SFX_PALETTE_SIZE = 256
};

typedef struct {
    int size; /* how many of the colours may be used, from the first on */
    uint8_t colors[SFX_PALETTE_SIZE][3];
} sfx_palette;

/* Fills in the palette's colours, and gives each of `count` pixels an index. Those that are not
 * `wanted` get 255. If the others' colours all fit, each is kept exactly; otherwise the whole
 * palette is used. Alpha is ignored. False if memory ran out. */
bool sfx_quantize(const sfx_pixel *pixels, const uint8_t *wanted, size_t count, uint8_t *indexes,
                  sfx_palette *palette);
