/* The overlap of two circles, and its inverse. Lengths here are in moon radii. */
#include "uv/moon.h"

#include <fenv.h>

enum {
    MAX_STEPS = 60
};

static const double STEP_TOLERANCE = 1e-12;

sfx_point sfx_direction(double degrees)
{
    const double radians = fmod(degrees, 360) * (M_PI / 180);
    return (sfx_point){cos(radians), -sin(radians)};
}

/* As in libm: a NaN passes quietly, and any other bad argument raises the invalid flag. */
static double outside_domain(double a, double b, double c)
{
    if (!isnan(a + b + c)) {
        (void)feraiseexcept(FE_INVALID);
    }
    return NAN;
}

static bool valid_radii(double moon_radius, double mask_radius)
{
    return isgreater(moon_radius, 0) && isgreaterequal(mask_radius, moon_radius);
}

static double limit(double x, double low, double high)
{
    const double raised = x < low ? low : x;
    return raised > high ? high : raised;
}

typedef struct {
    double lit;   /* the share of the disc */
    double slope; /* how fast that grows with distance: the common chord over the disc's area */
} crescent;

/* For circles that cross: `mask - 1 < distance < mask + 1`. */
static crescent measure(double distance, double mask)
{
    const double to_chord =
        limit((distance * distance + (1 - mask) * (1 + mask)) / (2 * distance), -1, 1);
    const double half_chord = sqrt((1 - to_chord) * (1 + to_chord));
    /* The mask is the larger, so the chord is never behind its centre and asin serves. */
    const double overlap =
        acos(to_chord) + mask * mask * asin(half_chord / mask) - distance * half_chord;
    return (crescent){limit(1 - overlap * M_1_PI, 0, 1), 2 * half_chord * M_1_PI};
}

double sfx_moon_lit_fraction(double phase, double moon_radius, double mask_radius)
{
    if (!valid_radii(moon_radius, mask_radius) || isnan(phase)) {
        return outside_domain(phase, moon_radius, mask_radius);
    }
    const double mask = mask_radius / moon_radius;
    const double distance = fabs(sfx_mask_distance(phase, mask));
    if (distance <= mask - 1) {
        return 0;
    }
    return distance >= mask + 1 ? 1 : measure(distance, mask).lit;
}

/* Newton's method, falling back on bisection when a step would leave the bracket. */
static double distance_for(double fraction, double mask)
{
    double low = mask - 1;
    double high = mask + 1;
    double distance = low + 2 * fraction;
    for (int i = 0; i < MAX_STEPS && low < distance && distance < high; i++) {
        const crescent now = measure(distance, mask);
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
    if (!valid_radii(moon_radius, mask_radius) || !isgreaterequal(fraction, 0) || fraction > 1) {
        return outside_domain(fraction, moon_radius, mask_radius);
    }
    const double mask = mask_radius / moon_radius;
    return limit(distance_for(fraction, mask) / sfx_mask_distance(1, mask), 0, 100);
}
