/* Comparing two images of one size. */
#pragma once

#include <stdbool.h>

#include "pixels/image.h"

typedef struct {
    int max_error;
    int64_t count; /* of pixels beyond the tolerance */
    sfx_rect box;  /* around those; meaningless if there are none */
} sfx_difference;

/* A pixel's error is the largest difference in any channel, alpha included. Where either alpha
 * is 0 the colours are not compared, for one of them cannot be seen.
 *
 * `ignored` (nonzero to leave a pixel out) and `errors` (written) hold a byte for each pixel, and
 * either may be NULL. */
sfx_difference sfx_compare(sfx_row_reader *actual, sfx_row_reader *expected, int tolerance,
                           const uint8_t *ignored, uint8_t *errors);
