/* PNG's filters, which store each byte as its difference from a guess. */
#pragma once

#include "pixels/image.h"

/* By the numbers that they have in a file. */
typedef enum {
    SFX_NO_FILTER,
    SFX_SUB,
    SFX_UP,
    SFX_AVERAGE,
    SFX_PAETH,
    SFX_FILTER_COUNT,
} sfx_filter;

/* Of the three, the nearest to left + up - corner. That is the corner if it lies in the middle
 * third between the other two, and otherwise the one that it is further from. This form needs no
 * more than bytes, so a vector holds twice as many. */
static inline uint8_t sfx_paeth(uint8_t left, uint8_t up, uint8_t corner)
{
    const uint8_t low = left < up ? left : up;
    const uint8_t high = left < up ? up : left;
    const uint8_t at_least_low = corner < low ? low : corner;
    const uint8_t between = at_least_low < high ? at_least_low : high;
    const uint8_t from_low = (uint8_t)(between - low);
    const uint8_t from_high = (uint8_t)(high - between);
    const uint8_t unless_near_low = from_high <= (uint8_t)(from_low >> 1) ? low : corner;
    return from_low <= (uint8_t)(from_high >> 1) ? high : unless_near_low;
}

/* Section 9 of the PNG specification defines these. It has no branch, so that loops vectorise. */
static inline uint8_t sfx_guess(uint8_t filter, uint8_t left, uint8_t up, uint8_t corner)
{
    const uint8_t average = (uint8_t)((left + up) >> 1);
    return (uint8_t)((left & -(filter == SFX_SUB)) | (up & -(filter == SFX_UP)) |
                     (average & -(filter == SFX_AVERAGE)) |
                     (sfx_paeth(left, up, corner) & -(filter == SFX_PAETH)));
}

/* Writes the filter's number, and then `length` bytes for a row of RGBA. */
void sfx_filter_row(uint8_t *out, const uint8_t *row, const uint8_t *above, int length,
                    sfx_filter filter);

/* About how many bytes deflate would make of some, by ways that do not search for repeats. */
typedef struct {
    double huffman; /* from how often each value occurs */
    double runs;    /* also counting runs of one value */
} sfx_size_estimate;

sfx_size_estimate sfx_estimate_size(const uint8_t *bytes, size_t count);
