/* The moon math that is not worth inlining. Lengths here are in moon radii. */
#include "uv/moon.h"

enum {
    MAX_STEPS = 60
};

static const double STEP_TOLERANCE = 1e-12;

sfx_point sfx_direction(double degrees)
{
    const double radians = fmod(degrees, 360) * (M_PI / 180);
    return (sfx_point){cos(radians), -sin(radians)};
}

/* Newton's method, falling back on bisection when a step would leave the bracket. */
static double distance_for(double fraction, double mask)
{
    double low = mask - 1;
    double high = mask + 1;
    double distance = low + 2 * fraction;
    for (int i = 0; i < MAX_STEPS && low < distance && distance < high; i++) {
        const sfx_crescent now = sfx_measure_crescent(distance, mask);
        *(now.lit < fraction ? &low : &high) = distance;
        const double step = now.slope > 0 ? (fraction - now.lit) / now.slope : high - low;
        if (fabs(step) < STEP_TOLERANCE) {
            break;
        }
        distance += step;
        if (distance <= low || distance >= high) {
            distance = (low + high) / 2;
        }
    }
    return distance;
}

double sfx_moon_phase_for(double fraction, double moon_radius, double mask_radius)
{
    const double mask = sfx_checked_ratio(moon_radius, mask_radius);
    if (isnan(fraction + mask) || fraction < 0 || fraction > 1) {
        return NAN;
    }
    return sfx_limit(distance_for(fraction, mask) / sfx_mask_distance(1, mask), 0, 100);
}
