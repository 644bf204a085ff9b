/* The kept layer, and the key that says which frames it serves. */
#include "hole/layer.h"

#include <stdlib.h>
#include <string.h>

#include "draw/state.h"
#include "pixels/tint.h"
#include "platform/memory.h"

typedef enum {
    KEPT,
    KEPT_UNTINTED,
    BEFORE_JOB,
    JUDGED,
    NEIGHBOUR,
    KEY_COUNT,
} key_name;

enum {
    COLOR_NUMBERS = 2, /* a key starts with the vertex colour, and whether there is a backdrop */
    KEY_HEAD = COLOR_NUMBERS + 1, /* then comes the material */
    CHANGES_OF_A_FADE = 3,
    MOST_CHANGES_RECALLED = 64,
    LARGEST_UNTINTED = 1 << 23, /* in pixels, of 16 bytes each */
};

static double *key(const sfx_layer *layer, key_name name)
{
    return layer->keys + name * layer->key_size;
}

static key_name kept_for(const sfx_hole *hole)
{
    return hole->raw_material ? KEPT_UNTINTED : KEPT;
}

/* Whether the layer that serves the judged frame serves another too. */
static bool matches(const sfx_layer *layer, const sfx_hole *hole, key_name other)
{
    const size_t first = hole->raw_material ? COLOR_NUMBERS : 0;
    return memcmp(key(layer, JUDGED) + first, key(layer, other) + first,
                  (layer->key_size - first) * sizeof(double)) == 0;
}

/* After its head, a key has every texture, and every uniform that has no say in the hole. */
static void write_key(const sfx_layer *layer, const sfx_job *job, const sfx_hole *hole,
                      ptrdiff_t frame, key_name name)
{
    const sfx_draw *draw = job->passes->draws;
    double *next = key(layer, name);
    *next++ = sfx_color_of(draw, frame);
    *next++ = sfx_has_backdrop(job->passes);
    *next++ = draw->material->serial;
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

bool sfx_layer_sees_fade(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole)
{
    int changes = 0;
    for (ptrdiff_t frame = 0; frame < job->frame_count; frame++) {
        const uint32_t color = sfx_color_of(job->passes->draws, frame);
        changes += color != layer->latest_color && changes < MOST_CHANGES_RECALLED;
        layer->latest_color = color;
    }
    layer->color_changes = changes ? sfx_min(layer->color_changes + changes, MOST_CHANGES_RECALLED)
                                   : layer->color_changes / 2;
    return layer->color_changes >= CHANGES_OF_A_FADE &&
           hole->width * hole->height <= LARGEST_UNTINTED;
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
    layer->pixel_count = pixel_count;
    layer->keys = keys; /* of zeros, which no frame has: materials count from 1 */
    layer->key_size = key_size;
    return SFX_OK;
}

sfx_layer_verdict sfx_layer_judge(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole,
                                  ptrdiff_t frame)
{
    write_key(layer, job, hole, frame, JUDGED);
    if (matches(layer, hole, kept_for(hole))) {
        return SFX_LAYER_CURRENT;
    }
    bool repeats = frame == 0 && matches(layer, hole, BEFORE_JOB);
    for (ptrdiff_t other = frame - 1; other <= frame + 1; other += 2) {
        if (!repeats && 0 <= other && other < job->frame_count) {
            write_key(layer, job, hole, other, NEIGHBOUR);
            repeats = matches(layer, hole, NEIGHBOUR);
        }
    }
    return repeats ? SFX_LAYER_WORTH_IT : SFX_LAYER_USELESS;
}

void sfx_layer_note_end(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole)
{
    write_key(layer, job, hole, job->frame_count - 1, BEFORE_JOB);
}

/* NULL if there is no room. */
static void *allocate(size_t bytes)
{
    return sfx_check_headroom(bytes) == SFX_OK ? malloc(bytes) : NULL;
}

sfx_status sfx_layer_plan(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole,
                          sfx_layer_job *made)
{
    static const double identity[SFX_TRANSFORM_NUMBERS] = {1, 0, 0, 0, 1, 0};
    static const double white[] = {255, 255, 255, 255};
    static const double opaque = 1;
    memset(key(layer, kept_for(hole)), 0, layer->key_size * sizeof(double));
    const size_t bytes = layer->pixel_count * 4 * (hole->raw_material ? sizeof(float) : 1);
    if (hole->raw_material && !layer->untinted) {
        free((void *)layer->untinted_rows);
        layer->untinted_rows = (const float **)allocate(SFX_MAX_SIDE * sizeof(float *));
        layer->untinted = layer->untinted_rows ? allocate(bytes) : NULL;
    } else if (!hole->raw_material && !layer->pixels) {
        layer->pixels = allocate(bytes);
    }
    char *out = hole->raw_material ? (char *)layer->untinted : (char *)layer->pixels;
    if (!out) {
        return sfx_out_of_memory(bytes);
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
        .output = sfx_has_backdrop(job->passes) ? SFX_PREMULTIPLIED : SFX_STRAIGHT,
        .out = out,
    };
    if (hole->raw_material) {
        made->draw.material = hole->raw_material;
        made->draw.tint = (sfx_column){.values = white};
        made->draw.opacity = (sfx_column){.values = &opaque};
        made->job.output = SFX_RAW;
    }
    return SFX_OK;
}

void sfx_layer_drawn(sfx_layer *layer, const sfx_job *job, const sfx_hole *hole, ptrdiff_t frame)
{
    for (ptrdiff_t y = 0; hole->raw_material && y < hole->height; y++) {
        float *row = layer->untinted + 4 * y * hole->width;
        sfx_split_channels(row, hole->width);
        const float *above = y ? layer->untinted_rows[y - 1] : NULL;
        const size_t bytes = 4 * (size_t)hole->width * sizeof *row;
        const bool repeats = above && memcmp((const void *)row, (const void *)above, bytes) == 0;
        layer->untinted_rows[y] = repeats ? above : row;
    }
    write_key(layer, job, hole, frame, kept_for(hole));
}

void sfx_layer_release(sfx_layer *layer)
{
    free(layer->pixels);
    free(layer->untinted);
    free((void *)layer->untinted_rows);
    free(layer->keys);
    *layer =
        (sfx_layer){.latest_color = layer->latest_color, .color_changes = layer->color_changes};
}
