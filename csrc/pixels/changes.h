/* What an animation has to store of a frame, given the one before. */
#pragma once

#include "pixels/image.h"

typedef struct {
    sfx_rect box; /* around the pixels that differ; empty if none do */
    int64_t count;
    bool are_opaque;
} sfx_changes;

sfx_changes sfx_find_changes(sfx_row_reader *frame, sfx_row_reader *previous);

/* Copies the pixels that differ, and makes the others transparent. */
void sfx_keep_changes(sfx_pixel *out, const sfx_pixel *frame, const sfx_pixel *previous, int count);
