/* The renderer's front door. It takes the context itself, so any thread may call it. */
#pragma once

#include "draw/job.h"
#include "draw/sprite.h"

/* Renders frames from `*next` on, and advances it. Returns after some tens of milliseconds even
 * if frames are left, so that the caller can look for signals and other threads get a turn. */
sfx_status sfx_render(sfx_sprite *sprite, const sfx_job *job, ptrdiff_t *next);

/* Frees what the sprite has kept. Never blocks. */
void sfx_sprite_release(sfx_sprite *sprite);
