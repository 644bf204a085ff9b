/* Laying a map over a background, a row at a time. */
#include "pixels/backdrop.h"

#include <string.h>

#include "pixels/alpha.h"

void sfx_backdrop_reader_start(sfx_backdrop_reader *reader, const sfx_backdrop *backdrop)
{
    reader->backdrop = *backdrop;
    sfx_row_reader_start(&reader->background, backdrop->background);
    if (backdrop->map) {
        sfx_map_reader_start(&reader->map, backdrop->map, backdrop->view);
    }
}

void sfx_show_below(sfx_pixel *row, const sfx_pixel *below, int start, int end)
{
    const size_t bytes = (size_t)(end - start) * sizeof *row;
    if (!below) {
        memset(row + start, 0, bytes);
    } else if (below != row) {
        memcpy(row + start, below + start, bytes);
    }
}

const sfx_pixel *sfx_backdrop_read_row(sfx_backdrop_reader *reader, int y)
{
    const sfx_backdrop *backdrop = &reader->backdrop;
    const sfx_pixel *below =
        backdrop->background.data ? sfx_read_row(&reader->background, y) : NULL;
    if (!backdrop->map) {
        return below;
    }
    const sfx_rect area = sfx_intersection(reader->map.area, (sfx_rect){0, y, SFX_MAX_SIDE, y + 1});
    sfx_show_below(reader->row, below, 0, area.left);
    sfx_show_below(reader->row, below, area.right, backdrop->width);
    sfx_pixel *shown = reader->row + area.left;
    if (sfx_is_empty(area) || sfx_map_read_row(&reader->map, y, shown)) {
        return reader->row;
    }
    if (below) {
        sfx_composite(shown, shown, below + area.left, sfx_width(area));
    } else {
        sfx_unpremultiply(shown, sfx_width(area));
    }
    return reader->row;
}
