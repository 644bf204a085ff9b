/* Fitting a circle to an outline, part of which may be something else. */
#pragma once

#include <stdbool.h>

typedef struct {
    double x, y;
} sfx_spot;

typedef struct {
    double x, y, radius;
} sfx_circle;

/* False unless the spots outline a disc, or the greater part of one. */
bool sfx_fit_circle(const sfx_spot *spots, int count, sfx_circle *circle);
