/* Where a sprite's hole cuts each of its rows. */
#pragma once

#include "hole/hole.h"

/* Ascending columns that cut a row into five half-open runs. Nothing is drawn outside them.
 *
 *     start    ring_start    hole_start    hole_end    ring_end    end
 *       |  solid  |    ring      |   nothing   |   ring   |  solid  |
 */
typedef struct {
    int start, ring_start, hole_start, hole_end, ring_end, end;
} sfx_cuts;

static inline int sfx_ring_pixels(sfx_cuts cuts)
{
    return (cuts.hole_start - cuts.ring_start) + (cuts.ring_end - cuts.hole_end);
}

/* Fills `cuts[y]` for the rows of `area`, within its columns. A pixel that the shader's 32-bit
 * arithmetic could put on either side of a circle is counted into the ring. */
void sfx_hole_cut(const sfx_hole *hole, ptrdiff_t frame, sfx_rect area, sfx_cuts *cuts);
