/* Deciding when the sprite with no hole is worth drawing and keeping. */
#pragma once

#include "draw/job.h"
#include "draw/sprite.h"

typedef enum {
    SFX_LAYER_CURRENT,  /* the kept pixels serve this frame */
    SFX_LAYER_WORTH_IT, /* they do not, but the frame before or after needs the same ones */
    SFX_LAYER_USELESS,  /* as in a fade, where every frame needs its own */
} sfx_layer_verdict;

/* Call once for each frame, in order. */
sfx_status sfx_layer_judge(sfx_sprite *sprite, const sfx_job *job, ptrdiff_t frame,
                           sfx_layer_verdict *verdict);

/* Draws and keeps the layer for the frame that was judged last. */
sfx_status sfx_layer_draw(sfx_sprite *sprite, const sfx_job *job, ptrdiff_t frame);

void sfx_layer_release(sfx_layer *layer);
