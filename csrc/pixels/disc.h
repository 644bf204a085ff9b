/* Finding the disc in a picture of a moon. */
#pragma once

#include "pixels/image.h"

/* In pixels from the picture's top left corner. */
typedef struct {
    double x, y, radius;
    bool from_alpha; /* otherwise it stands against a plain colour */
} sfx_disc;

/* False if the picture has none. It reads only a hundred or so rows and columns. */
bool sfx_find_disc(sfx_image image, sfx_disc *disc);
