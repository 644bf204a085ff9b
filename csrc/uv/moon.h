/* Where the moon's mask lies, and how much of the disc it leaves lit. */
#pragma once

#include "uv/view.h"

/* The unit vector in UV for an angle in degrees, counter-clockwise from screen right. */
sfx_point sfx_direction(double degrees);

static inline double sfx_mask_distance(double phase, double mask_radius)
{
    return phase * mask_radius * (2.0 / 100);
}

static inline sfx_point sfx_moon_mask_center(double phase, double mask_radius, sfx_point direction)
{
    const double distance = sfx_mask_distance(phase, mask_radius);
    return (sfx_point){0.5 + distance * direction.x, 0.5 + distance * direction.y};
}

/* NaN unless 0 < moon_radius <= mask_radius. */
double sfx_moon_lit_fraction(double phase, double moon_radius, double mask_radius);

/* Its inverse: for 0 the last phase that is dark, and for 1 the first that is full. */
double sfx_moon_phase_for(double fraction, double moon_radius, double mask_radius);
