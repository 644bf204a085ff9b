/* Undoing PNG's filters. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* `in` has each row after a byte that names its filter, and `out` gets them packed. A pixel has 3
 * or 4 channels. `above` is zeros for a picture's first row. False if a filter is unknown. */
bool sfx_unfilter(uint8_t *out, const uint8_t *in, const uint8_t *above, int width, int height,
                  int channels);
