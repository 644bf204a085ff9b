/* Resampling: two rows are blended, and then the neighbours within the result. */
#include "pixels/map.h"

#include <math.h>
#include <string.h>

#include "pixels/alpha.h"
#include "platform/vectorised.h"

enum {
    WHOLE = 256 /* the sum of two weights */
};

/* A pixel, and the weight of the one after it. */
typedef struct {
    int index;
    uint32_t weight;
} tap;

static tap tap_at(double place, int length, bool nearest)
{
    const double inside = fmin(fmax(nearest ? floor(place) : place - 0.5, 0), length - 1);
    const int steps = (int)(inside * WHOLE + 0.5);
    return (tap){steps / WHOLE, (uint32_t)(steps % WHOLE)};
}

/* The first pixel of the frame whose centre shows `place` or beyond. */
static int first_showing(double place, double origin, double step)
{
    return (int)fmin(fmax(ceil((place - origin) / step - 0.5), 0), SFX_MAX_SIDE);
}

void sfx_map_reader_start(sfx_map_reader *reader, const sfx_map *map, sfx_map_view view)
{
    const sfx_rect covered = {
        first_showing(0, view.left, view.step),
        first_showing(0, view.top, view.step),
        first_showing(map->levels[0].width, view.left, view.step),
        first_showing(map->levels[0].height, view.top, view.step),
    };
    reader->area = sfx_intersection(covered, view.clip);
    const int width = sfx_width(reader->area);
    if (width <= 0) {
        return;
    }
    int level = 0;
    for (; view.step > 2 && level + 1 < map->count; level++) { /* or pixels would be skipped */
        view = (sfx_map_view){view.left / 2, view.top / 2, view.step / 2, view.clip};
    }
    sfx_image strip = map->levels[level];
    const double left = view.left + (reader->area.left + 0.5) * view.step;
    const int first = tap_at(left, strip.width, map->nearest).index;
    reader->is_unscaled = true;
    for (int x = 0; x < width; x++) {
        const tap across = tap_at(left + x * view.step, strip.width, map->nearest);
        reader->columns[x] = across.index - first;
        reader->weights[x] = across.weight;
        reader->is_unscaled &= reader->columns[x] == x && across.weight == reader->weights[0];
    }
    strip.data += first * strip.pixel_stride;
    strip.width = sfx_min(reader->columns[width - 1] + 2, strip.width - first);
    reader->strip = strip;
    reader->opaque_row = -1;
    reader->nearest = map->nearest;
    reader->top = view.top;
    reader->step = view.step;
    sfx_row_reader_start(&reader->upper, strip);
    sfx_row_reader_start(&reader->lower, strip);
}

/* A tie rounds down here and up in `stretch_row`, so that halving a picture keeps its brightness.
 */
SFX_VECTORISED static void blend_rows(sfx_pixel *out, const sfx_pixel *first,
                                      const sfx_pixel *second, uint16_t weight, int count)
{
    const uint16_t rest = WHOLE - weight;
    const uint8_t *a = (const uint8_t *)first;
    const uint8_t *b = (const uint8_t *)second;
    uint8_t *bytes = (uint8_t *)out;
    for (int i = 0; i < 4 * count; i++) {
        bytes[i] = (uint8_t)((uint16_t)(a[i] * rest + b[i] * weight + WHOLE / 2 - 1) / WHOLE);
    }
}

SFX_VECTORISED static void stretch_row(sfx_pixel *restrict out, const sfx_pixel *restrict row,
                                       const int32_t *columns, const uint32_t *weights, int count)
{
    const uint32_t even = 0x00FF00FFU; /* two channels are blended in each product */
    const uint32_t half = 0x00800080U;
    for (int x = 0; x < count; x++) {
        const uint32_t a = row[columns[x]];
        const uint32_t b = row[columns[x] + 1];
        const uint32_t weight = weights[x];
        const uint32_t rest = WHOLE - weight;
        const uint32_t low = (a & even) * rest + (b & even) * weight + half;
        const uint32_t high = (a >> 8 & even) * rest + (b >> 8 & even) * weight + half;
        out[x] = (low >> 8 & even) | (high & ~even);
    }
}

/* One frame row's lower row is mostly the next one's upper. */
static bool is_opaque(sfx_map_reader *reader, const sfx_pixel *row, int index)
{
    if (index != reader->opaque_row && sfx_is_opaque(row, reader->strip.width)) {
        reader->opaque_row = index;
    }
    return index == reader->opaque_row;
}

bool sfx_map_read_row(sfx_map_reader *reader, int y, sfx_pixel *out)
{
    const int length = reader->strip.width;
    const tap down =
        tap_at(reader->top + (y + 0.5) * reader->step, reader->strip.height, reader->nearest);
    const sfx_pixel *upper = sfx_read_row(&reader->upper, down.index);
    const sfx_pixel *lower = down.weight ? sfx_read_row(&reader->lower, down.index + 1) : upper;
    const bool opaque = is_opaque(reader, upper, down.index) &&
                        (!down.weight || is_opaque(reader, lower, down.index + 1));
    if (!opaque) {
        sfx_premultiply(reader->blended, upper, length);
        sfx_premultiply(reader->spare, lower, length);
        upper = reader->blended;
        lower = reader->spare;
    }
    sfx_pixel *row = reader->blended;
    blend_rows(row, upper, lower, (uint16_t)down.weight, length);
    row[length] = 0; /* read beside the picture's last column, with no weight */

    const int width = sfx_width(reader->area);
    if (reader->is_unscaled) {
        blend_rows(out, row, row + 1, (uint16_t)reader->weights[0], width);
    } else {
        stretch_row(out, row, reader->columns, reader->weights, width);
    }
    return opaque;
}
