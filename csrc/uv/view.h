/* From world units (y up) to UV (y down), and the gas circle in both. Inline, for ufunc loops. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} sfx_point;

typedef struct {
    double left, bottom, right, top;
} sfx_view;

typedef struct {
    sfx_point center;
    double range, rate;
} sfx_gas;

static inline sfx_view sfx_view_rect(sfx_point camera, sfx_point size, double zoom)
{
    const sfx_point half = {size.x / (2 * zoom), size.y / (2 * zoom)};
    return (sfx_view){camera.x - half.x, camera.y - half.y, camera.x + half.x, camera.y + half.y};
}

static inline sfx_point sfx_world_to_uv(sfx_point point, sfx_view view)
{
    return (sfx_point){(point.x - view.left) / (view.right - view.left),
                       (point.y - view.top) / (view.bottom - view.top)};
}

static inline sfx_point sfx_uv_to_world(sfx_point uv, sfx_view view)
{
    return (sfx_point){view.left + uv.x * (view.right - view.left),
                       view.top + uv.y * (view.bottom - view.top)};
}

static inline sfx_gas sfx_gas_uniforms(sfx_point center, double radius, sfx_view view)
{
    const double height = view.top - view.bottom;
    return (sfx_gas){sfx_world_to_uv(center, view), radius / height,
                     (view.right - view.left) / height};
}

/* The boundary is in the gas. A point that is NaN is not. */
static inline bool sfx_in_gas(sfx_point uv, sfx_gas gas)
{
    const sfx_point offset = {(uv.x - gas.center.x) * gas.rate, uv.y - gas.center.y};
    return isgreaterequal(sqrt(offset.x * offset.x + offset.y * offset.y), gas.range);
}
