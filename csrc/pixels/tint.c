/* From floats and a colour to bytes. */
#include "pixels/tint.h"

#include <string.h>

#include "platform/vectorised.h"

/* Short enough that a block's four channels reach the CPU as one stream. */
enum {
    BLOCK = 32
};

void sfx_split_channels(float *row, int width)
{
    float pixels[BLOCK][4];
    for (int left = 0; left < width; left += BLOCK) {
        const ptrdiff_t count = sfx_min(BLOCK, width - left);
        float *block = row + (ptrdiff_t)4 * left;
        memcpy(pixels, block, (size_t)count * sizeof *pixels);
        for (ptrdiff_t x = 0; x < count; x++) {
            for (ptrdiff_t channel = 0; channel < 4; channel++) {
                block[channel * count + x] = pixels[x][channel];
            }
        }
    }
}

/* The bits of floats from 0 up are in the order of their values, and those below 0 are negative.
 * Compilers vectorise choices between integers where they would branch for floats. */
typedef union {
    float value;
    int32_t bits;
} number;

static inline number clamped(float value)
{
    const number one = {1};
    return (number){.bits = sfx_clamp((number){value}.bits, 0, one.bits)};
}

/* Adding 2^23 leaves the nearest whole number in the lowest bits. */
static inline uint32_t to_byte(float value)
{
    return (uint32_t)(number){value * 255.0F + 0x1p23F}.bits & 0xFFU;
}

static inline __attribute__((always_inline)) void
tint_each(sfx_pixel *restrict out, const float *restrict in, ptrdiff_t width, int count,
          const float *restrict by, bool straightens)
{
    const number faintest = {0.5F / 255.0F};
    for (int x = 0; x < count; x++) {
        const number red = clamped(in[x] * by[0]);
        const number green = clamped(in[width + x] * by[1]);
        const number blue = clamped(in[2 * width + x] * by[2]);
        number alpha = clamped(in[3 * width + x] * by[3]);
        number scale = {1};
        if (straightens) {
            alpha.bits = sfx_max(sfx_max(red.bits, green.bits), sfx_max(blue.bits, alpha.bits));
            scale.value /= (number){.bits = sfx_max(alpha.bits, faintest.bits)}.value;
            scale.bits &= -(alpha.bits >= faintest.bits);
        }
        out[x] = to_byte(red.value * scale.value) | to_byte(green.value * scale.value) << 8 |
                 to_byte(blue.value * scale.value) << 16 | to_byte(alpha.value) << 24;
    }
}

static inline __attribute__((always_inline)) void tint_blocks(sfx_pixel *out, const float *row,
                                                              int width, int start, int end,
                                                              const float *by, bool straightens)
{
    for (int x = start; x < end;) {
        const int left = x / BLOCK * BLOCK;
        const int count = sfx_min(left + BLOCK, end) - x;
        const float *reds = row + (ptrdiff_t)4 * left + (x - left);
        if (count == BLOCK) { /* as constants, so that the loop unrolls */
            tint_each(out + (x - start), reds, BLOCK, BLOCK, by, straightens);
        } else {
            tint_each(out + (x - start), reds, sfx_min(BLOCK, width - left), count, by,
                      straightens);
        }
        x += count;
    }
}

SFX_VECTORISED static void tint_row(sfx_pixel *out, const float *row, int width, int start, int end,
                                    uint32_t color, bool straightens)
{
    float by[4];
    sfx_to_floats(color, by);
    if (straightens) {
        tint_blocks(out, row, width, start, end, by, true);
    } else {
        tint_blocks(out, row, width, start, end, by, false);
    }
}

void sfx_tint(sfx_pixel *out, const float *row, int width, int start, int end, uint32_t color,
              bool straightens)
{
    tint_row(out, row, width, start, end, color, straightens);
}
