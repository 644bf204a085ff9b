/* Intersecting rows of pixels with circles. */
#include "hole/cuts.h"

#include <math.h>

/* Some eight roundings of a 32-bit float, relative to the numbers that go into a distance. */
static const double SHADER_ERROR = 1e-6;

/* Past this the shader's squares overflow, and only it can say what it draws. */
static const double LARGEST_TRUSTED = 1e15;

/* A circle in UV, which is an ellipse in pixels. Pixel (x, y) has its centre at (x, y) here. */
typedef struct {
    double x, y;
    double half_height, aspect;
} ellipse;

typedef struct {
    int start, end;
} span;

static ellipse in_pixels(const double center[2], const double scale[2], double radius, int width,
                         int height)
{
    return (ellipse){
        .x = center[0] * width - 0.5,
        .y = center[1] * height - 0.5,
        .half_height = radius / scale[1] * height,
        .aspect = (width / scale[0]) / (height / scale[1]),
    };
}

/* The first column at or after `x`, kept within `limits`. */
static int column_from(double x, span limits)
{
    if (!(x > limits.start)) {
        return limits.start;
    }
    if (x >= limits.end) {
        return limits.end;
    }
    const int whole = (int)x;
    return whole + (whole < x);
}

/* The columns of `limits` inside the ellipse. If none are, an empty span at its middle. */
static span chord(const ellipse *shape, int y, span limits)
{
    const double rise = fabs(y - shape->y);
    const double half =
        rise < shape->half_height
            ? sqrt((shape->half_height - rise) * (shape->half_height + rise)) * shape->aspect
            : 0;
    return (span){column_from(shape->x - half, limits), column_from(shape->x + half, limits)};
}

void sfx_hole_cut(const sfx_hole *hole, ptrdiff_t frame, sfx_rect area, sfx_cuts *cuts)
{
    const int width = hole->width;
    const int height = hole->height;
    static const double middle[2] = {0.5, 0.5};
    const double *center = sfx_at(hole->center, frame);
    const double scale[2] = {*sfx_at(hole->scale_u, frame), *sfx_at(hole->scale_v, frame)};
    double inner = *sfx_at(hole->inner, frame);
    double outer = *sfx_at(hole->outer, frame);
    const double reach = *sfx_at(hole->reach, frame);

    const double magnitude =
        (fabs(center[0]) + 1) * scale[0] + (fabs(center[1]) + 1) * scale[1] + fabs(outer);
    const double margin = magnitude < LARGEST_TRUSTED ? magnitude * SHADER_ERROR : INFINITY;
    inner -= margin;
    outer += margin;

    const ellipse drawn = in_pixels(middle, scale, reach + margin, width, height);
    const ellipse changed = in_pixels(center, scale, outer, width, height);
    const ellipse empty = in_pixels(center, scale, inner, width, height);
    for (int y = area.top; y < area.bottom; y++) {
        const span all = chord(&drawn, y, (span){area.left, area.right});
        const span ring = chord(&changed, y, all);
        const span gap = chord(&empty, y, ring);
        cuts[y] = (sfx_cuts){all.start, ring.start, gap.start, gap.end, ring.end, all.end};
    }
}
