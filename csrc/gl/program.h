/* A linked pair of shaders, which any number of sprites may share. */
#pragma once

#include "gl/objects.h"
#include "gl/uniform.h"

/* Where attributes are bound. The first three have whatever names a program gives them, and the
 * others are those of shaders/host/wrapper.vert. */
enum {
    SFX_POSITION,
    SFX_COLOR,
    SFX_UV,
    SFX_CORNER,
    SFX_VIEW,
    SFX_UV_ORIGIN,
    SFX_UV_STEPS,
    SFX_TURN_BUDGET,
    SFX_ATTRIBUTE_COUNT,
};

enum {
    SFX_SPARE_UNIT = 0 /* no sampler reads it, so it is safe to bind any texture there */
};

/* The strings must outlive the program, which is linked again after a fork. */
typedef struct {
    const char *vertex_source, *fragment_source;
    const char *position_name, *color_name, *uv_name;
    sfx_object *object;
    sfx_uniform *uniforms;
    int uniform_count;
    double uncached_pixels; /* that it has drawn in targets too large for the cache */
} sfx_program;

/* Makes it the program in use, linking it first if need be. A failure carries GL's own log. */
sfx_status sfx_program_use(sfx_program *program);

/* NULL if the linked program has none of that name. */
const sfx_uniform *sfx_program_uniform(const sfx_program *program, const char *name);

/* Needs no context. */
void sfx_program_release(sfx_program *program);
