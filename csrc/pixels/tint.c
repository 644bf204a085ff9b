/* From floats and a colour to bytes. */
#include "pixels/tint.h"

#include <string.h>

#include "platform/vectorised.h"

void sfx_split_channels(float *row, int width, float *spare)
{
    memcpy(spare, row, 4 * (size_t)width * sizeof *row);
    for (ptrdiff_t x = 0; x < width; x++) {
        for (ptrdiff_t channel = 0; channel < 4; channel++) {
            row[channel * width + x] = spare[4 * x + channel];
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

SFX_VECTORISED static void tint_row(sfx_pixel *out, const float *in, int width, int count,
                                    const float *by, bool straightens)
{
    if (straightens) {
        tint_each(out, in, width, count, by, true);
    } else {
        tint_each(out, in, width, count, by, false);
    }
}

void sfx_tint(sfx_pixel *out, const float *reds, int width, int count, uint32_t color,
              bool straightens)
{
    float by[4];
    sfx_to_floats(color, by);
    tint_row(out, reds, width, count, by, straightens);
}
