/* The kept layer, and the key that says which frames it serves. */
#include "hole/layer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "draw/state.h"
#include "platform/memory.h"

typedef enum {
    KEPT,
    BEFORE_JOB,
    JUDGED,
    NEIGHBOUR,
    KEY_COUNT,
} key_name;

enum {
    KEY_HEAD = 2 /* the vertex colour, and whether there is a background */
};

static double *key(const sfx_layer *layer, key_name name)
{
    return layer->keys + name * layer->key_size;
}

static bool same(const sfx_layer *layer, key_name a, key_name b)
{
    return memcmp(key(layer, a), key(layer, b), layer->key_size * sizeof(double)) == 0;
}

/* After its head, a key has every texture, and every uniform that has no say in the hole. */
static void write_key(const sfx_layer *layer, const sfx_job *job, const sfx_hole *hole,
                      ptrdiff_t frame, key_name name)
{
    const sfx_draw *draw = job->passes->draws;
    double *next = key(layer, name);
    *next++ = sfx_color_of(draw, frame);
    *next++ = job->passes->background.data != NULL;
    for (int i = 0; i < draw->material->input_count; i++) {
        const size_t size = (size_t)draw->material->inputs[i].size;
        if (draw->values[i].texture) {
            *next++ = draw->values[i].texture->serial;
        } else if (!hole->solid[i].numbers.values) {
            memcpy(next, sfx_at(draw->values[i].numbers, frame), size * sizeof *next);
            next += size;
        }
    }
}

sfx_status sfx_layer_adopt(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole)
{
    const sfx_material *material = job->passes->draws->material;
    const size_t pixel_count = (size_t)hole->width * (size_t)hole->height;
    size_t key_size = KEY_HEAD;
    for (int i = 0; i < material->input_count; i++) {
        key_size += (size_t)sfx_max(material->inputs[i].size, 1);
    }
    if (layer->key_size == key_size && layer->pixel_count == pixel_count) {
        return SFX_OK;
    }
    sfx_layer_release(layer);
    double *keys = calloc(KEY_COUNT * key_size, sizeof *keys);
    if (!keys) {
        return sfx_out_of_memory(KEY_COUNT * key_size * sizeof *keys);
    }
    *layer = (sfx_layer){.pixel_count = pixel_count, .keys = keys, .key_size = key_size};
    *key(layer, KEPT) = *key(layer, BEFORE_JOB) = NAN; /* no frame has this colour */
    return SFX_OK;
}

sfx_layer_verdict sfx_layer_judge(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole,
                                  ptrdiff_t frame)
{
    write_key(layer, job, hole, frame, JUDGED);
    if (same(layer, JUDGED, KEPT)) {
        return SFX_LAYER_CURRENT;
    }
    bool repeats = frame == 0 && same(layer, JUDGED, BEFORE_JOB);
    for (ptrdiff_t other = frame - 1; other <= frame + 1; other += 2) {
        if (!repeats && 0 <= other && other < job->frame_count) {
            write_key(layer, job, hole, other, NEIGHBOUR);
            repeats = same(layer, JUDGED, NEIGHBOUR);
        }
    }
    return repeats ? SFX_LAYER_WORTH_IT : SFX_LAYER_USELESS;
}

void sfx_layer_note_end(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole)
{
    write_key(layer, job, hole, job->frame_count - 1, BEFORE_JOB);
}

sfx_status sfx_layer_plan(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole,
                          sfx_layer_job *made)
{
    static const double identity[SFX_TRANSFORM_NUMBERS] = {1, 0, 0, 0, 1, 0};
    *key(layer, KEPT) = NAN;
    if (!layer->pixels) {
        const size_t bytes = layer->pixel_count * sizeof(sfx_pixel);
        SFX_TRY(sfx_check_headroom(bytes));
        layer->pixels = malloc(bytes);
        if (!layer->pixels) {
            return sfx_out_of_memory(bytes);
        }
    }
    made->draw = *job->passes->draws;
    for (int i = 0; i < made->draw.material->input_count; i++) {
        made->values[i] = hole->solid[i].numbers.values ? hole->solid[i] : made->draw.values[i];
    }
    made->draw.values = made->values;
    made->draw.transform = (sfx_column){.values = identity};
    made->pass = (sfx_pass){
        .width = hole->width, .height = hole->height, .draws = &made->draw, .draw_count = 1};
    made->job = (sfx_job){
        .frame_count = job->frame_count,
        .passes = &made->pass,
        .pass_count = 1,
        .output = job->passes->background.data ? SFX_PREMULTIPLIED : SFX_STRAIGHT,
        .out = (char *)layer->pixels,
    };
    return SFX_OK;
}

void sfx_layer_drawn(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole, ptrdiff_t frame)
{
    write_key(layer, job, hole, frame, KEPT);
}

void sfx_layer_release(sfx_layer *layer)
{
    free(layer->pixels);
    free(layer->keys);
    *layer = (sfx_layer){0};
}
