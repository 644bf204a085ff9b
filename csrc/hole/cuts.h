/* Where a sprite's hole cuts each of its rows. */
#pragma once

#include "hole/hole.h"

/* The columns from `start` up to `end`. */
typedef struct {
    int16_t start, end;
} sfx_span;

/* A row through the hole is cut like this, and a line may cut any of these again:
 *
 *     nothing |  solid  |  shaded  |    gap    |  shaded  |  solid  | nothing
 *             |<--------------------- drawn ----------------------->|
 */
typedef struct {
    sfx_span drawn, gap;
    sfx_span solid[4]; /* from left to right */
    sfx_span shaded[6];
    int16_t solid_count, shaded_count;
    int shaded_pixels;
} sfx_cuts;

/* Fills `cuts[y]` for the rows of `area`, within its columns. A pixel that the shader's 32-bit
 * arithmetic could put on either side of a circle is counted as shaded. */
void sfx_hole_cut(const sfx_hole *hole, ptrdiff_t frame, sfx_rect area, sfx_cuts *cuts);
