/* What to render: frames, each made by the same passes, each of which is a list of draws.
 *
 * Whatever a job points to must outlive its run. Nothing here knows an engine or an effect. */
#pragma once

#include <stdbool.h>

#include "gl/program.h"
#include "gl/texture.h"
#include "pixels/backdrop.h"

/* A few numbers for each frame. With a stride of 0, every frame has the same ones. */
typedef struct {
    const double *values;
    ptrdiff_t stride;
} sfx_column;

static inline const double *sfx_at(sfx_column column, ptrdiff_t frame)
{
    return column.values + frame * column.stride;
}

/* A uniform that draws supply. The program's other uniforms keep their initial values. */
typedef struct {
    const char *name;
    int size; /* the numbers in it; 0 for a sampler */
} sfx_input;

typedef struct {
    GLenum source, destination, source_alpha, destination_alpha;
    GLenum equation, alpha_equation;
} sfx_blend;

/* A program with the state that it is drawn in, and what is known of how it behaves. */
typedef struct {
    sfx_program *program;
    unsigned serial; /* tells it from any material that had its address before */
    const sfx_input *inputs;
    int input_count;

    sfx_blend blend;
    GLenum culled_face; /* or 0 */
    GLenum depth_test;  /* the comparison, or 0 */
    bool writes_depth;
    bool premultiplies_color; /* the vertex colour */

    bool follows_mesh; /* its vertex stage leaves each vertex where it is on the screen */
    bool may_discard;
    bool repeatable; /* its pixels do not depend on where in a target the frame lies */
    double pixel_ns; /* how long a pixel may take */
    double turn_ns;  /* what each turn of a loop may add; 0 unless its loops are guarded */
} sfx_material;

/* An input's value: numbers, or a texture, or else the picture of an earlier pass. */
typedef struct {
    sfx_column numbers;
    sfx_texture *texture;
    int pass;
} sfx_value;

enum {
    SFX_MESH_NUMBERS = 4,      /* for each vertex: x, y, u and v */
    SFX_TRANSFORM_NUMBERS = 6, /* the two rows of an affine matrix */
    SFX_VIEW_NUMBERS = 7,      /* those of an `sfx_map_view`, in order */
};

typedef struct {
    const sfx_material *material;
    const sfx_value *values; /* one for each input */
    sfx_column mesh;         /* triangles */
    int vertex_count;
    sfx_column transform; /* from the mesh to the screen, in pixels from its bottom left */
    sfx_column tint, opacity;
} sfx_draw;

typedef struct {
    int width, height;
    const sfx_draw *draws;
    int draw_count;

    /* Frame i lies on the image `background_index[i]` strides along. With none, `data` is NULL. */
    sfx_image background;
    ptrdiff_t background_stride;
    sfx_column background_index;

    const sfx_map *map; /* over the background, or NULL */
    sfx_column map_view;

    /* Its draws are only some of a picture's, so even a lone one is blended as all would be. Its
     * background may then be the job's own `out`. */
    bool is_partial;

    sfx_sampling sampling; /* how later passes read it */
} sfx_pass;

typedef enum {
    SFX_STRAIGHT,      /* bytes with straight alpha */
    SFX_PREMULTIPLIED, /* bytes; only for a pass with no background */
    SFX_RAW,           /* floats as the shaders wrote them, unblended and with no background */
} sfx_output;

/* Narrows `area` of a frame to the parts in which anything is drawn. Returns how many there are. */
typedef int sfx_narrower(const void *context, ptrdiff_t frame, sfx_rect area, sfx_rect *parts);

enum {
    SFX_MAX_PARTS = 1024
};

/* The last pass makes the frame, top row first. The others make textures, which are premultiplied
 * and have their bottom row first. */
typedef struct {
    ptrdiff_t frame_count;
    const sfx_pass *passes;
    int pass_count;

    sfx_output output;
    char *out;             /* packed RGBA; it overlaps no other input */
    ptrdiff_t frame_bytes; /* from one frame of `out` to the next */

    sfx_narrower *narrow; /* for a job of one draw, or NULL */
    const void *narrow_context;
} sfx_job;

static inline const sfx_pass *sfx_last_pass(const sfx_job *job)
{
    return &job->passes[job->pass_count - 1];
}

static inline bool sfx_has_backdrop(const sfx_pass *pass)
{
    return pass->background.data || pass->map;
}

static inline sfx_backdrop sfx_backdrop_of(const sfx_pass *pass, ptrdiff_t frame)
{
    sfx_backdrop made = {.width = pass->width,
                         .height = pass->height,
                         .background = pass->background,
                         .map = pass->map};
    if (pass->background.data) {
        made.background.data +=
            (ptrdiff_t)*sfx_at(pass->background_index, frame) * pass->background_stride;
    }
    if (pass->map) {
        const double *view = sfx_at(pass->map_view, frame);
        const sfx_rect clip = {(int)view[3], (int)view[4], (int)view[5], (int)view[6]};
        made.view =
            (sfx_map_view){view[0], view[1], view[2],
                           sfx_intersection(clip, (sfx_rect){0, 0, pass->width, pass->height})};
    }
    return made;
}
