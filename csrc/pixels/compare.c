/* Per-pixel comparison. */
#include "pixels/compare.h"

#include <stdlib.h>
#include <string.h>

#include "platform/vectorised.h"

SFX_VECTORISED static void measure_row(uint8_t *restrict errors, const sfx_pixel *actual,
                                       const sfx_pixel *expected, int width)
{
    for (int x = 0; x < width; x++) {
        const uint32_t a = actual[x];
        const uint32_t b = expected[x];
        const bool visible = sfx_min((int)sfx_alpha(a), (int)sfx_alpha(b)) > 0;
        int color_error = 0;
        for (int channel = 0; channel < 3; channel++) {
            color_error = sfx_max(color_error,
                                  abs((int)sfx_channel(a, channel) - (int)sfx_channel(b, channel)));
        }
        const int alpha_error = abs((int)sfx_alpha(a) - (int)sfx_alpha(b));
        errors[x] = (uint8_t)sfx_max(alpha_error, color_error * visible);
    }
}

/* Returns how many pixels of the row are beyond the tolerance. */
SFX_VECTORISED static int tally_row(uint8_t *restrict errors, const uint8_t *restrict ignored,
                                    int width, uint8_t tolerance, int *max_error)
{
    if (ignored) {
        for (int x = 0; x < width; x++) {
            errors[x] = ignored[x] ? 0 : errors[x];
        }
    }
    uint8_t largest = 0;
    uint16_t count = 0;
    for (int x = 0; x < width; x++) {
        largest = errors[x] > largest ? errors[x] : largest;
        count += errors[x] > tolerance;
    }
    *max_error = sfx_max(*max_error, largest);
    return count;
}

static void widen_box(sfx_rect *box, const uint8_t *errors, int width, int y, int tolerance)
{
    int left = 0;
    while (left < box->left && errors[left] <= tolerance) {
        left++;
    }
    int right = width;
    while (right > box->right && errors[right - 1] <= tolerance) {
        right--;
    }
    *box = (sfx_rect){left, sfx_min(box->top, y), right, y + 1};
}

sfx_difference sfx_compare(sfx_row_reader *actual, sfx_row_reader *expected, int tolerance,
                           const uint8_t *ignored, uint8_t *errors)
{
    const int width = actual->image.width;
    const int height = actual->image.height;
    sfx_difference difference = {.box = {.left = width, .top = height}};
    uint8_t scratch[SFX_MAX_SIDE];
    for (int y = 0; y < height; y++) {
        const size_t offset = (size_t)y * (size_t)width;
        uint8_t *row = errors ? errors + offset : scratch;
        const sfx_pixel *a = sfx_read_row(actual, y);
        const sfx_pixel *b = sfx_read_row(expected, y);
        if (!errors && memcmp(a, b, (size_t)width * sizeof *a) == 0) {
            continue;
        }
        measure_row(row, a, b, width);
        const int count = tally_row(row, ignored ? ignored + offset : NULL, width,
                                    (uint8_t)tolerance, &difference.max_error);
        if (count > 0) {
            difference.count += count;
            widen_box(&difference.box, row, width, y, tolerance);
        }
    }
    return difference;
}
