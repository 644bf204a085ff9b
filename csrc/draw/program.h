/* A linked pair of shaders, which any number of sprites may share. */
#pragma once

#include "draw/objects.h"
#include "draw/uniform.h"

/* Where the engine's attributes are bound. */
enum {
    SFX_POSITION,
    SFX_COLOR,
    SFX_TEX_COORD,
    SFX_CORNER, /* ours: see shaders/host/wrapper.vert */
};

/* The sources must outlive the program, which is linked again after a fork. */
typedef struct {
    const char *vertex_source, *fragment_source;
    sfx_object *object;
    sfx_uniform *uniforms; /* the nth sampler among them reads texture unit n */
    int uniform_count;
} sfx_program;

/* Makes it the program in use, linking it first if need be. A failure carries GL's own log. */
sfx_status sfx_program_use(sfx_program *program);

/* Needs no context. */
void sfx_program_release(sfx_program *program);
