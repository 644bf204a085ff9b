/* Rectangles of pixels. */
#pragma once

#include <stdbool.h>

/* `right` and `bottom` are just outside it. */
typedef struct {
    int left, top, right, bottom;
} sfx_rect;

static inline int sfx_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int sfx_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int sfx_clamp(int value, int low, int high)
{
    return sfx_min(sfx_max(value, low), high);
}

static inline int sfx_width(sfx_rect rect)
{
    return rect.right - rect.left;
}

static inline int sfx_height(sfx_rect rect)
{
    return rect.bottom - rect.top;
}

static inline bool sfx_is_empty(sfx_rect rect)
{
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

static inline sfx_rect sfx_shifted(sfx_rect rect, int x, int y)
{
    return (sfx_rect){rect.left + x, rect.top + y, rect.right + x, rect.bottom + y};
}

/* All zeros if they share no pixel. */
static inline sfx_rect sfx_intersection(sfx_rect a, sfx_rect b)
{
    const sfx_rect shared = {sfx_max(a.left, b.left), sfx_max(a.top, b.top),
                             sfx_min(a.right, b.right), sfx_min(a.bottom, b.bottom)};
    return sfx_is_empty(shared) ? (sfx_rect){0} : shared;
}

/* The smallest that holds the pixels of both. An empty `b` changes nothing. */
static inline sfx_rect sfx_union(sfx_rect a, sfx_rect b)
{
    if (sfx_is_empty(a) || sfx_is_empty(b)) {
        return sfx_is_empty(b) ? a : b;
    }
    return (sfx_rect){sfx_min(a.left, b.left), sfx_min(a.top, b.top), sfx_max(a.right, b.right),
                      sfx_max(a.bottom, b.bottom)};
}
