/* The fast way to render a sprite with a hole: shade only the ring around it.
 *
 * The ring's pixels, from as many frames as fit, are listed in a lookup texture. The ring program
 * is the sprite's own, except that each fragment takes its place in the sprite from that list. So
 * Mesa shades one dense block, while we paint everything else from the kept layer. */
#pragma once

#include "hole/cuts.h"
#include "hole/layer.h"

enum {
    SFX_RING_WIDTH = 64,
    SFX_RING_HEIGHT = 4096,
};

typedef struct {
    const sfx_job *job;
    const sfx_hole *hole;
    const sfx_layer *layer;
} sfx_ring_source;

/* Queues a frame, whose visible rows are cut by `cuts`. The layer must be current, and
 * stay so until the flush. After a failure the queue is empty. */
sfx_status sfx_ring_add(const sfx_ring_source *source, ptrdiff_t frame, const sfx_cuts *cuts);

/* Renders the queued frames. Call it before leaving the context. */
sfx_status sfx_ring_flush(const sfx_ring_source *source);
