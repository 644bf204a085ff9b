/* The sprite with no hole, kept for as long as the values that shape it stay the same. */
#pragma once

#include "hole/hole.h"

/* Start with it zeroed. One run at a time may use it. */
typedef struct {
    sfx_pixel *pixels;
    float *untinted; /* the white sprite's raw output, for fades. See `sfx_split_channels` */
    const float **untinted_rows; /* equal ones share the first, which then stays in the cache */
    size_t pixel_count;
    double *keys; /* of those two, of the last job's last frame, and room for two more */
    size_t key_size;

    uint32_t latest_color;
    int color_changes; /* in recent jobs */
} sfx_layer;

typedef enum {
    SFX_LAYER_CURRENT,  /* the kept layer serves this frame */
    SFX_LAYER_WORTH_IT, /* it does not, but the frame before or after needs the same one */
    SFX_LAYER_USELESS,  /* as with a drifting texture, where every frame needs its own */
} sfx_layer_verdict;

/* Whether the colour has lately changed so often that the job's hole should get a raw material,
 * and so be drawn from the untinted layer. Call it once for each job. */
bool sfx_layer_sees_fade(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole);

/* Call it before the functions below, for each job. */
sfx_status sfx_layer_adopt(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole);

sfx_layer_verdict sfx_layer_judge(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole,
                                  ptrdiff_t frame);

/* Remembers the job's last frame, as the one before the next job's first. */
void sfx_layer_note_end(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole);

/* A job that draws the layer for any frame of another, with all that it points to. */
typedef struct {
    sfx_job job;
    sfx_pass pass;
    sfx_draw draw;
    sfx_value *values; /* the caller's, with room for each input */
} sfx_layer_job;

/* Fills in `made`. The layer serves no frame until `sfx_layer_drawn`. */
sfx_status sfx_layer_plan(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole,
                          sfx_layer_job *made);

void sfx_layer_drawn(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole, ptrdiff_t frame);

void sfx_layer_release(sfx_layer *layer);
