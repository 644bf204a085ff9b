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

static inline float larger(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamped(float value)
{
    const float positive = larger(value, 0);
    return positive < 1 ? positive : 1;
}

/* Adding 2^23 leaves the nearest whole number in the lowest bits. */
static inline uint32_t to_byte(float value)
{
    const float sum = value * 255.0F + 0x1p23F;
    uint32_t bits = 0;
    memcpy(&bits, &sum, sizeof bits);
    return bits & 0xFFU;
}

SFX_VECTORISED static void tint_row(sfx_pixel *restrict out, const float *restrict in,
                                    ptrdiff_t width, int count, const float *restrict by,
                                    bool straightens)
{
    for (int x = 0; x < count; x++) {
        float red = clamped(in[x] * by[0]);
        float green = clamped(in[width + x] * by[1]);
        float blue = clamped(in[2 * width + x] * by[2]);
        float alpha = clamped(in[3 * width + x] * by[3]);
        if (straightens) {
            alpha = larger(larger(red, green), larger(blue, alpha));
            const float scale = alpha < 0.5F / 255.0F ? 0 : 1 / alpha;
            red *= scale;
            green *= scale;
            blue *= scale;
        }
        out[x] = to_byte(red) | to_byte(green) << 8 | to_byte(blue) << 16 | to_byte(alpha) << 24;
    }
}

void sfx_tint(sfx_pixel *out, const float *reds, int width, int count, uint32_t color,
              bool straightens)
{
    float by[4];
    sfx_to_floats(color, by);
    tint_row(out, reds, width, count, by, straightens);
}
