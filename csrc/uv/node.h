/* Placing a sprite on the screen. Inline, for ufunc loops. */
#pragma once

#include "uv/moon.h"

/* The two rows of an affine matrix. */
typedef struct {
    double rows[2][3];
} sfx_transform;

/* Scales about `pivot`, turns clockwise about it, and then puts it at `at`. y is up. */
static inline sfx_transform sfx_node_transform(sfx_point at, sfx_point pivot, sfx_point scale,
                                               double degrees)
{
    const sfx_point right = sfx_direction(degrees); /* which, with y up, turns clockwise */
    const sfx_point x_axis = {scale.x * right.x, scale.x * right.y};
    const sfx_point y_axis = {scale.y * -right.y, scale.y * right.x};
    return (sfx_transform){{
        {x_axis.x, y_axis.x, at.x - x_axis.x * pivot.x - y_axis.x * pivot.y},
        {x_axis.y, y_axis.y, at.y - x_axis.y * pivot.x - y_axis.y * pivot.y},
    }};
}
