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

static inline double sfx_limit(double x, double low, double high)
{
    const double raised = isless(x, low) ? low : x;
    return isgreater(raised, high) ? high : raised;
}

/* The area that a chord cuts off a unit circle, to a depth from 0 to 1.
 *
 * That is acos(c) - c sqrt(1 - c^2) for c = 1 - depth, but acos does not vectorise. Divided by
 * depth^1.5 it is smooth, and these are its Chebyshev interpolant of degree 15, good to 1e-14. */
static inline double sfx_segment_area(double depth)
{
    static const double coefficients[] = {
        -1.430511474609375e-06,  -4.161149263381958e-06,  -4.3977051973342896e-06,
        -6.6198117565363646e-06, -1.4332996215671301e-05, -2.768482590909116e-05,
        -5.3197105444269255e-05, -0.00010647460362633865, -0.00022163938729136134,
        -0.0004845830899071757,  -0.0011332987733396749,  -0.002921297523013955,
        -0.008781850182431494,   -0.03511713949067316,    -0.31255177657562844,
        1.7371770873806596};
    double sum = 0;
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
        sum = sum * (depth - 0.5) + coefficients[i];
    }
    return sum * depth * sqrt(depth);
}

typedef struct {
    double lit;   /* the share of the disc */
    double slope; /* how fast that grows with distance: the common chord over the disc's area */
} sfx_crescent;

/* A unit disc, under a mask of radius 1 or more whose centre is some distance away. */
static inline sfx_crescent sfx_measure_crescent(double distance, double mask)
{
    const double apart = sfx_limit(distance, 1e-100, mask + 1);
    const double scale = (mask + 1 - apart) / (2 * apart * mask);
    const double disc_depth = sfx_limit(scale * (apart + (mask - 1)) * mask, 0, 2);
    const double mask_depth = sfx_limit(scale * (apart - (mask - 1)), 0, 1);
    const bool major = isgreater(disc_depth, 1);
    const double minor_area = sfx_segment_area(major ? 2 - disc_depth : disc_depth);
    const double uncovered =
        (major ? minor_area : M_PI - minor_area) - mask * mask * sfx_segment_area(mask_depth);
    const bool dark = islessequal(distance, mask - 1);
    return (sfx_crescent){dark ? 0 : sfx_limit(uncovered / M_PI, 0, 1),
                          sqrt(disc_depth * (2 - disc_depth)) * M_2_PI};
}

/* NaN unless 0 < moon_radius <= mask_radius. */
static inline double sfx_checked_ratio(double moon_radius, double mask_radius)
{
    const bool bad = islessequal(moon_radius, 0) | isless(mask_radius, moon_radius);
    return bad ? NAN : mask_radius / moon_radius;
}

static inline double sfx_moon_lit_fraction(double phase, double moon_radius, double mask_radius)
{
    const double mask = sfx_checked_ratio(moon_radius, mask_radius);
    return sfx_measure_crescent(fabs(sfx_mask_distance(phase, mask)), mask).lit;
}

/* Its inverse: for 0 the last phase that is dark, and for 1 the first that is full. */
double sfx_moon_phase_for(double fraction, double moon_radius, double mask_radius);
