/* Circles through three spots are tried, and the one that most others lie on is refined. */
#include "pixels/circle.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FEWEST_SPOTS = 16,
    TRIALS = 96,
    REFINEMENTS = 3,
    SECTORS = 32,
};

/* How far from a circle a spot may be, in radii: a photograph is exact, and a painting is not. */
static const double EXACT = 0.015;
static const double ROUGH = 0.07;
static const double SLACK_PIXELS = 0.75;

/* About how far a spot is beyond the circle, in pixels. */
static double excess(sfx_circle circle, sfx_spot spot)
{
    const double x = spot.x - circle.x;
    const double y = spot.y - circle.y;
    return (x * x + y * y - circle.radius * circle.radius) * (0.5 / circle.radius);
}

static bool is_on(sfx_circle circle, sfx_spot spot, double tolerance)
{
    return fabs(excess(circle, spot)) <= tolerance * circle.radius + SLACK_PIXELS;
}

/* By least squares, of the spots that are on `near`, or of all if that is NULL. The radius is NaN
 * if they are in a line. */
static sfx_circle fitted(const sfx_spot *spots, int count, const sfx_circle *near, double tolerance)
{
    struct {
        double n, x, y, z, xx, xy, yy, xz, yz;
    } sum = {0};
    for (int i = 0; i < count; i++) {
        if (!near || is_on(*near, spots[i], tolerance)) {
            const double x = spots[i].x - spots->x;
            const double y = spots[i].y - spots->y;
            const double z = x * x + y * y;
            sum.n += 1, sum.x += x, sum.y += y, sum.z += z;
            sum.xx += x * x, sum.xy += x * y, sum.yy += y * y, sum.xz += x * z, sum.yz += y * z;
        }
    }
    const double xx = sum.n * sum.xx - sum.x * sum.x;
    const double xy = sum.n * sum.xy - sum.x * sum.y;
    const double yy = sum.n * sum.yy - sum.y * sum.y;
    const double xz = sum.n * sum.xz - sum.x * sum.z;
    const double yz = sum.n * sum.yz - sum.y * sum.z;
    const double divisor = 2 * (xx * yy - xy * xy);
    if (divisor < 1e-6) {
        return (sfx_circle){0, 0, NAN};
    }
    const double x = (xz * yy - yz * xy) / divisor;
    const double y = (yz * xx - xz * xy) / divisor;
    const double square = (sum.z - 2 * (x * sum.x + y * sum.y)) / sum.n + x * x + y * y;
    return (sfx_circle){spots->x + x, spots->y + y, sqrt(square)};
}

/* Spots outside count against a circle, since shadow can only make a moon smaller. */
static int score(sfx_circle circle, const sfx_spot *spots, int count, double tolerance)
{
    const double allowed = tolerance * circle.radius + SLACK_PIXELS;
    int total = 0;
    for (int i = 0; i < count; i++) {
        const double beyond = excess(circle, spots[i]);
        total += (fabs(beyond) <= allowed) - (beyond > allowed);
    }
    return total;
}

static sfx_circle best_circle(const sfx_spot *spots, int count, double tolerance)
{
    sfx_circle best = fitted(spots, count, NULL, 0);
    int best_score = score(best, spots, count, tolerance);
    uint32_t random = 1;
    for (int trial = 0; trial < TRIALS && best_score < count; trial++) {
        sfx_spot three[3];
        for (int i = 0; i < 3; i++) {
            random = random * 1664525U + 1013904223U;
            three[i] = spots[(random >> 8) % (uint32_t)count];
        }
        const sfx_circle circle = fitted(three, 3, NULL, 0);
        const int found = score(circle, spots, count, tolerance);
        if (found > best_score) {
            best = circle;
            best_score = found;
        }
    }
    for (int i = 0; i < REFINEMENTS; i++) {
        best = fitted(spots, count, &best, tolerance);
    }
    return best;
}

/* The share of the way round that has spots on it. */
static double share_traced(sfx_circle circle, const sfx_spot *spots, int count, double tolerance)
{
    uint64_t sectors = 0;
    for (int i = 0; i < count; i++) {
        if (is_on(circle, spots[i], tolerance)) {
            const double turn = atan2(spots[i].y - circle.y, spots[i].x - circle.x) / (2 * M_PI);
            sectors |= (uint64_t)1 << ((int)((turn + 1) * SECTORS) % SECTORS);
        }
    }
    return (double)__builtin_popcountll(sectors) / SECTORS;
}

bool sfx_fit_circle(const sfx_spot *spots, int count, sfx_circle *circle)
{
    if (count < FEWEST_SPOTS) {
        return false;
    }
    const sfx_circle exact = best_circle(spots, count, EXACT);
    const int exact_score = score(exact, spots, count, EXACT);
    if (exact_score < 0.8 * count) {
        *circle = best_circle(spots, count, ROUGH);
        if (score(*circle, spots, count, ROUGH) >= 0.9 * count && exact_score < 0.45 * count) {
            return share_traced(*circle, spots, count, ROUGH) >= 0.7;
        }
    }
    *circle = exact;
    return exact_score >= 0.35 * count && share_traced(exact, spots, count, EXACT) >= 0.4;
}
