/* Showing part of a large picture at any zoom, as a camera sees a map. */
#pragma once

#include "pixels/image.h"

enum {
    SFX_MAX_LEVELS = 16
};

/* Each level is half the one before, rounded up. The first is the picture, and `count` is 0 if
 * there is none. */
typedef struct {
    sfx_image levels[SFX_MAX_LEVELS];
    int count;
    bool nearest; /* otherwise it is filtered linearly */
} sfx_map;

/* The point (x, y) of a frame shows the point (left + x step, top + y step) of the picture. */
typedef struct {
    double left, top, step;
    sfx_rect clip; /* of the frame: nothing is shown outside it */
} sfx_map_view;

typedef struct {
    sfx_rect area; /* of the frame, which the picture covers */

    /* The rest is private. */
    sfx_image strip; /* the columns of one level that are in view */
    bool nearest, is_unscaled;
    int opaque_row;   /* the latest that was found to be so */
    double top, step; /* in that level */
    int32_t columns[SFX_MAX_SIDE];
    uint32_t weights[SFX_MAX_SIDE];
    sfx_row_reader upper, lower;
    sfx_pixel blended[SFX_MAX_SIDE + 1], spare[SFX_MAX_SIDE];
} sfx_map_reader;

void sfx_map_reader_start(sfx_map_reader *reader, const sfx_map *map, sfx_map_view view);

/* Writes the premultiplied pixels of `area` in row `y`, and returns whether all are opaque. */
bool sfx_map_read_row(sfx_map_reader *reader, int y, sfx_pixel *out);
