/* Filtering and unfiltering rows. Section 9 of the PNG specification defines the guesses. */
#include "pixels/png_filter.h"

#include <math.h>
#include <string.h>

#include "platform/vectorised.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    RGBA = 4,
    LONGEST_RUN = 258,
};

/* A pixel's channels, with room for signs. */
typedef int16_t channels_vector __attribute__((vector_size(2 * RGBA)));
typedef uint8_t pixel_bytes __attribute__((vector_size(RGBA), aligned(1), may_alias));

/* These serve numbers and vectors alike. A mask has every bit set, or none. */
#define SELECT(mask, a, b) (((a) & (mask)) | ((b) & ~(mask)))
#define MAGNITUDE(a) (((a) ^ ((a) >> 15)) - ((a) >> 15))

#define DEFINE_GUESS(name, type)                                                                   \
    INLINE type name(sfx_filter filter, type left, type up, type corner)                           \
    {                                                                                              \
        if (filter != SFX_PAETH) {                                                                 \
            return filter == SFX_SUB ? left : filter == SFX_UP ? up : (type)((left + up) >> 1);    \
        }                                                                                          \
        const type down = (type)(up - corner);                                                     \
        const type across = (type)(left - corner);                                                 \
        const type both = (type)(down + across);                                                   \
        const type from_left = (type)MAGNITUDE(down);                                              \
        const type from_up = (type)MAGNITUDE(across);                                              \
        const type from_corner = (type)MAGNITUDE(both);                                            \
        const type up_is_nearer = (type)((type)(from_up - from_left) >> 15);                       \
        const type nearest = (type)SELECT(up_is_nearer, from_up, from_left);                       \
        const type corner_is_nearer = (type)((type)(from_corner - nearest) >> 15);                 \
        return (type)SELECT(corner_is_nearer, corner, SELECT(up_is_nearer, up, left));             \
    }

DEFINE_GUESS(guess_byte, int16_t)
DEFINE_GUESS(guess_pixel, channels_vector)

INLINE void subtract_guesses(uint8_t *restrict out, const uint8_t *row, const uint8_t *above,
                             int length, sfx_filter filter)
{
    for (int i = 0; i < RGBA; i++) {
        out[i] = (uint8_t)(row[i] - guess_byte(filter, 0, above[i], 0));
    }
    for (int i = RGBA; i < length; i++) {
        out[i] = (uint8_t)(row[i] - guess_byte(filter, row[i - RGBA], above[i], above[i - RGBA]));
    }
}

/* Each case is compiled with its filter as a constant. */
SFX_VECTORISED static void filter_row(uint8_t *restrict out, const uint8_t *row,
                                      const uint8_t *above, int length, sfx_filter filter)
{
    switch (filter) {
    case SFX_SUB:
        subtract_guesses(out, row, above, length, SFX_SUB);
        break;
    case SFX_UP:
        subtract_guesses(out, row, above, length, SFX_UP);
        break;
    case SFX_AVERAGE:
        subtract_guesses(out, row, above, length, SFX_AVERAGE);
        break;
    case SFX_PAETH:
        subtract_guesses(out, row, above, length, SFX_PAETH);
        break;
    default:
        memcpy(out, row, (size_t)length);
    }
}

void sfx_filter_row(uint8_t *out, const uint8_t *row, const uint8_t *above, int length,
                    sfx_filter filter)
{
    *out = (uint8_t)filter;
    filter_row(out + 1, row, above, length, filter);
}

/* Each pixel needs the one before, so only its channels can go together. */
INLINE void add_guesses(uint8_t *row, const uint8_t *in, const uint8_t *above, int length,
                        int channels, sfx_filter filter)
{
    channels_vector left = {0};
    channels_vector corner = {0};
    for (int i = 0; i < length; i += channels) {
        const channels_vector up =
            __builtin_convertvector(*(const pixel_bytes *)(above + i), channels_vector);
        const channels_vector stored =
            __builtin_convertvector(*(const pixel_bytes *)(in + i), channels_vector);
        left = (stored + guess_pixel(filter, left, up, corner)) & 0xFF;
        *(pixel_bytes *)(row + i) = __builtin_convertvector(left, pixel_bytes);
        corner = up;
    }
}

SFX_VECTORISED static bool unfilter_row(uint8_t *row, const uint8_t *in, const uint8_t *above,
                                        int length, int channels)
{
    switch (*in++) {
    case SFX_NO_FILTER:
        memcpy(row, in, (size_t)length);
        return true;
    case SFX_SUB:
        add_guesses(row, in, above, length, channels, SFX_SUB);
        return true;
    case SFX_UP:
        for (int i = 0; i < length; i++) {
            row[i] = (uint8_t)(in[i] + above[i]);
        }
        return true;
    case SFX_AVERAGE:
        add_guesses(row, in, above, length, channels, SFX_AVERAGE);
        return true;
    case SFX_PAETH:
        add_guesses(row, in, above, length, channels, SFX_PAETH);
        return true;
    default:
        return false;
    }
}

bool sfx_unfilter_row(uint8_t *row, const uint8_t *in, const uint8_t *above, int length,
                      int channels)
{
    return unfilter_row(row, in, above, length, channels);
}

/* No code is shorter than a bit. */
static double coded_bytes(const uint32_t *counts, int symbols)
{
    double total = 0;
    for (int i = 0; i < symbols; i++) {
        total += counts[i];
    }
    double bits = 0;
    for (int i = 0; i < symbols; i++) {
        bits += counts[i] ? counts[i] * fmax(log2(total / counts[i]), 1) : 0;
    }
    return bits / 8;
}

sfx_size_estimate sfx_estimate_size(const uint8_t *bytes, size_t count)
{
    uint32_t counts[256 + LONGEST_RUN + 1] = {0}; /* of each value, and of each length of run */
    uint32_t in_runs[256] = {0};
    uint32_t runs = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t value = bytes[i];
        uint32_t next_four = 0;
        if (i + sizeof next_four <= count) {
            memcpy(&next_four, bytes + i, sizeof next_four);
        }
        counts[value]++;
        if (next_four != value * 0x01010101U) {
            continue;
        }
        uint32_t length = 0;
        while (length < LONGEST_RUN && i + 1 < count && bytes[i + 1] == value) {
            length++;
            i++;
        }
        counts[256 + length]++;
        in_runs[value] += length;
        runs++;
    }
    sfx_size_estimate found = {.runs = coded_bytes(counts, 256 + LONGEST_RUN + 1) + runs / 8.0};
    for (int value = 0; value < 256; value++) {
        counts[value] += in_runs[value];
    }
    found.huffman = coded_bytes(counts, 256);
    return found;
}
