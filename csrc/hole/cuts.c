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

/* The ellipses that a band surely lies between. */
typedef struct {
    ellipse inner, outer;
    double margin;
} bounds;

static bounds bounds_of(const sfx_band *band, const sfx_hole *hole, ptrdiff_t frame,
                        const double scale[2])
{
    const double *center = sfx_at(band->center, frame);
    const double inner = *sfx_at(band->inner, frame);
    const double outer = *sfx_at(band->outer, frame);
    const double magnitude =
        (fabs(center[0]) + 1) * scale[0] + (fabs(center[1]) + 1) * scale[1] + fabs(outer);
    const double margin = magnitude < LARGEST_TRUSTED ? magnitude * SHADER_ERROR : INFINITY;
    return (bounds){in_pixels(center, scale, inner - margin, hole->width, hole->height),
                    in_pixels(center, scale, outer + margin, hole->width, hole->height), margin};
}

static void add(sfx_span *spans, int16_t *count, int start, int end)
{
    if (start < end) {
        spans[(*count)++] = (sfx_span){(int16_t)start, (int16_t)end};
    }
}

/* Adds what is left of a span without the line, which is `around` without `within`. */
static void add_beside_line(sfx_span *spans, int16_t *count, span whole, span around, span within)
{
    if (around.start == around.end) {
        add(spans, count, whole.start, whole.end);
        return;
    }
    add(spans, count, whole.start, sfx_min(whole.end, around.start));
    add(spans, count, sfx_max(whole.start, within.start), sfx_min(whole.end, within.end));
    add(spans, count, sfx_max(whole.start, around.end), whole.end);
}

static void cut_row(sfx_cuts *row, int y, span all, const bounds *edge, const bounds *line)
{
    const span ring = chord(&edge->outer, y, all);
    const span gap = chord(&edge->inner, y, ring);
    const span around = line ? chord(&line->outer, y, all) : (span){0};
    const span within = line ? chord(&line->inner, y, around) : (span){0};
    const int gap_end = around.start < around.end ? gap.start : gap.end;
    row->drawn = (sfx_span){(int16_t)all.start, (int16_t)all.end};
    row->gap = (sfx_span){(int16_t)gap.start, (int16_t)gap_end};
    row->solid_count = row->shaded_count = 0;
    add_beside_line(row->solid, &row->solid_count, (span){all.start, ring.start}, around, within);
    add_beside_line(row->solid, &row->solid_count, (span){ring.end, all.end}, around, within);
    add_beside_line(row->shaded, &row->shaded_count, (span){ring.start, gap.start}, around, within);
    add_beside_line(row->shaded, &row->shaded_count, (span){gap.end, ring.end}, around, within);
    add(row->shaded, &row->shaded_count, around.start, within.start);
    add(row->shaded, &row->shaded_count, within.end, around.end);
    row->shaded_pixels = 0;
    for (int i = 0; i < row->shaded_count; i++) {
        row->shaded_pixels += row->shaded[i].end - row->shaded[i].start;
    }
}

void sfx_hole_cut(const sfx_hole *hole, ptrdiff_t frame, sfx_rect area, sfx_cuts *cuts)
{
    static const double middle[2] = {0.5, 0.5};
    const double scale[2] = {*sfx_at(hole->scale_u, frame), *sfx_at(hole->scale_v, frame)};
    const bool has_line = hole->line.center.values != NULL;
    const bounds edge = bounds_of(&hole->edge, hole, frame, scale);
    const bounds line = has_line ? bounds_of(&hole->line, hole, frame, scale) : edge;
    const double reach = *sfx_at(hole->reach, frame) + edge.margin;
    const ellipse drawn = in_pixels(middle, scale, reach, hole->width, hole->height);
    for (int y = area.top; y < area.bottom; y++) {
        const span all = chord(&drawn, y, (span){area.left, area.right});
        cut_row(&cuts[y], y, all, &edge, has_line ? &line : NULL);
    }
}
