/* The plain way to render: run the shader over the sprite and read the result back. */
#pragma once

#include "draw/job.h"
#include "draw/sprite.h"

/* How many frames `sfx_direct_render` can take at once. Small ones share one wait for Mesa. */
int sfx_direct_capacity(const sfx_sprite *sprite);

sfx_status sfx_direct_render(sfx_sprite *sprite, const sfx_job *job, ptrdiff_t first, int count);

/* Renders the sprite with no hole, as the shader writes it, into packed `pixels`. */
sfx_status sfx_direct_render_solid(sfx_sprite *sprite, const sfx_job *job, ptrdiff_t frame,
                                   sfx_pixel *pixels);
