/* What lies under a frame's draws: a background, a map over it, both or neither. */
#pragma once

#include "pixels/map.h"

typedef struct {
    int width, height;
    sfx_image background; /* `data` is NULL if there is none */
    const sfx_map *map;   /* or NULL */
    sfx_map_view view;
} sfx_backdrop;

static inline sfx_backdrop sfx_backdrop_of_image(sfx_image image)
{
    return (sfx_backdrop){.width = image.width, .height = image.height, .background = image};
}

static inline bool sfx_backdrop_is_empty(const sfx_backdrop *backdrop)
{
    return !backdrop->background.data && !backdrop->map;
}

typedef struct {
    sfx_backdrop backdrop;
    sfx_row_reader background;
    sfx_map_reader map;
    sfx_pixel row[SFX_MAX_SIDE];
} sfx_backdrop_reader;

void sfx_backdrop_reader_start(sfx_backdrop_reader *reader, const sfx_backdrop *backdrop);

/* With straight alpha, and good until the next call. NULL if the backdrop is empty. */
const sfx_pixel *sfx_backdrop_read_row(sfx_backdrop_reader *reader, int y);

/* Makes the pixels from `start` up to `end` those of the row below, or clear if that is NULL. */
void sfx_show_below(sfx_pixel *row, const sfx_pixel *below, int start, int end);
