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

/* Writes the filter's number, and then `length` bytes for a row of RGBA. */
void sfx_filter_row(uint8_t *out, const uint8_t *row, const uint8_t *above, int length,
                    sfx_filter filter);

/* The inverse, for pixels of 3 or 4 bytes. False if there is no such filter. `in` and `above` must
 * have a byte to spare after them, and `row` too. */
bool sfx_unfilter_row(uint8_t *row, const uint8_t *in, const uint8_t *above, int length,
                      int channels);

/* About how many bytes deflate would make of some, by ways that do not search for repeats. */
typedef struct {
    double huffman; /* from how often each value occurs */
    double runs;    /* also counting runs of one value */
} sfx_size_estimate;

sfx_size_estimate sfx_estimate_size(const uint8_t *bytes, size_t count);
