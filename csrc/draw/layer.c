/* The kept layer, and the key that says which frames it serves. */
#include "draw/layer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "draw/direct.h"
#include "draw/pass.h"
#include "platform/memory.h"

typedef enum {
    KEPT,
    LATEST,
    SPARE,
    KEY_COUNT,
} key_name;

static double *key(const sfx_layer *layer, key_name name)
{
    return layer->keys + name * layer->key_size;
}

static bool same(const sfx_layer *layer, key_name a, key_name b)
{
    return memcmp(key(layer, a), key(layer, b), layer->key_size * sizeof(double)) == 0;
}

/* A key is the vertex colour, then every uniform that has no say in the hole. */
static void write_key(const sfx_sprite *sprite, const sfx_job *job, ptrdiff_t frame, key_name name)
{
    double *next = key(&sprite->layer, name);
    *next++ = sfx_frame_color(job, frame);
    for (int i = 0; i < sprite->desc.input_count; i++) {
        const sfx_input *input = &sprite->desc.inputs[i];
        if (!input->solid) {
            memcpy(next, sfx_at(job->uniforms[i], frame), (size_t)input->size * sizeof *next);
            next += input->size;
        }
    }
}

static sfx_status allocate_keys(sfx_sprite *sprite)
{
    sfx_layer *layer = &sprite->layer;
    layer->key_size = 1;
    for (int i = 0; i < sprite->desc.input_count; i++) {
        layer->key_size += sprite->desc.inputs[i].solid ? 0 : (size_t)sprite->desc.inputs[i].size;
    }
    layer->keys = calloc(KEY_COUNT * layer->key_size, sizeof(double));
    if (!layer->keys) {
        return sfx_out_of_memory(KEY_COUNT * layer->key_size * sizeof(double));
    }
    *key(layer, KEPT) = *key(layer, LATEST) = NAN; /* no frame has this colour */
    return SFX_OK;
}

sfx_status sfx_layer_judge(sfx_sprite *sprite, const sfx_job *job, ptrdiff_t frame,
                           sfx_layer_verdict *verdict)
{
    const sfx_layer *layer = &sprite->layer;
    if (!layer->keys) {
        SFX_TRY(allocate_keys(sprite));
    }
    write_key(sprite, job, frame, SPARE);
    bool repeats = same(layer, SPARE, LATEST);
    write_key(sprite, job, frame, LATEST);
    if (!repeats && frame + 1 < job->frame_count) {
        write_key(sprite, job, frame + 1, SPARE);
        repeats = same(layer, SPARE, LATEST);
    }
    if (same(layer, LATEST, KEPT)) {
        *verdict = SFX_LAYER_CURRENT;
    } else {
        *verdict = repeats ? SFX_LAYER_WORTH_IT : SFX_LAYER_USELESS;
    }
    return SFX_OK;
}

sfx_status sfx_layer_draw(sfx_sprite *sprite, const sfx_job *job, ptrdiff_t frame)
{
    sfx_layer *layer = &sprite->layer;
    if (!layer->pixels) {
        const size_t bytes =
            (size_t)sprite->desc.width * (size_t)sprite->desc.height * sizeof(sfx_pixel);
        SFX_TRY(sfx_check_headroom(bytes));
        layer->pixels = malloc(bytes);
        if (!layer->pixels) {
            return sfx_out_of_memory(bytes);
        }
    }
    SFX_TRY(sfx_direct_render_solid(sprite, job, frame, layer->pixels));
    write_key(sprite, job, frame, KEPT);
    return SFX_OK;
}

void sfx_layer_release(sfx_layer *layer)
{
    free(layer->pixels);
    free(layer->keys);
    *layer = (sfx_layer){0};
}
