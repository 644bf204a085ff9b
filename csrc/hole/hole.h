/* A promise about a job's pixels, which spares the shader most of them.
 *
 * The job must be one pass of one draw: a whole sprite, on whole pixels, with the usual blend and
 * no mipmaps, and with a material that is repeatable and has no guard. */
#pragma once

#include "draw/job.h"

/* The points that are from `inner` to `outer` away from `center`. */
typedef struct {
    sfx_column center, inner, outer;
} sfx_band;

/* The distance between two UVs is the length of their difference times (scale_u, scale_v).
 * Nothing is drawn inside the edge, or further than `reach` from the middle of the sprite. Outside
 * the edge, the pixels are those of the sprite with no hole. Nothing is promised of the line. */
typedef struct {
    sfx_column scale_u, scale_v, reach;
    sfx_band edge;
    sfx_band line;                     /* `center.values` is NULL if there is none */
    int width, height;                 /* the sprite's */
    const sfx_material *ring_material; /* see ring.h; it has the same inputs as the draw's */

    /* The draw's, with raw output; or NULL. With it comes one more promise: that the sprite with no
     * hole is the white one times the vertex colour. */
    const sfx_material *raw_material;

    /* For each input, its value in the sprite with no hole, on a screen of its own size. The
     * `numbers.values` of one that stays as it is are NULL. */
    const sfx_value *solid;
} sfx_hole;

/* Where the sprite lies in one frame. */
typedef struct {
    int x, y;         /* of its top-left pixel */
    sfx_rect visible; /* in its own pixels */
} sfx_placement;

static inline sfx_placement sfx_placement_of(const sfx_job *job, const sfx_hole *hole,
                                             ptrdiff_t frame)
{
    const sfx_pass *pass = job->passes;
    const double *matrix = sfx_at(pass->draws->transform, frame);
    const int x = (int)matrix[2];
    const int y = pass->height - hole->height - (int)matrix[5];
    const sfx_rect screen = {-x, -y, pass->width - x, pass->height - y};
    return (sfx_placement){x, y,
                           sfx_intersection(screen, (sfx_rect){0, 0, hole->width, hole->height})};
}
