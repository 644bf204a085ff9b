/* Filtering rows, and judging how well they will deflate. */
#include "pixels/png_filter.h"

#include <math.h>
#include <string.h>

#include "platform/vectorised.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    RGBA = 4,
    LONGEST_RUN = 258,
};

INLINE void subtract_guesses(uint8_t *restrict out, const uint8_t *row, const uint8_t *above,
                             int length, sfx_filter filter)
{
    for (int i = 0; i < RGBA; i++) {
        out[i] = (uint8_t)(row[i] - sfx_guess(filter, 0, above[i], 0));
    }
    for (int i = RGBA; i < length; i++) {
        out[i] = (uint8_t)(row[i] - sfx_guess(filter, row[i - RGBA], above[i], above[i - RGBA]));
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
