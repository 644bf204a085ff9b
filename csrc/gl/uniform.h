/* One uniform of a linked program. */
#pragma once

#include <glad/gl.h>
#include <stdbool.h>

#include "status.h"

enum {
    SFX_MAX_NAME = 1100 /* the 1024 characters that GLSL allows, and an index */
};

/* Before a sampler's name, this makes a twin of it that is read at the mesh's own UV and nowhere
 * else. Both are listed under the one name. */
#define SFX_AT_UV_PREFIX "sfx_at_uv_"

typedef enum {
    SFX_FLOAT,
    SFX_INT, /* also bool */
    SFX_UINT,
    SFX_SAMPLER,
    SFX_UNSUPPORTED,
} sfx_uniform_kind;

typedef struct {
    const char *name; /* as GLSL spells it */
    GLenum id;
    sfx_uniform_kind kind;
    int columns, rows;
} sfx_uniform_type;

typedef struct {
    char *name; /* without an array's [0], except for samplers, which are listed one by one */
    const sfx_uniform_type *type;
    int length; /* 0 unless it is an array */
    int size;   /* the numbers in it */
    GLint location;
    GLint unit;       /* that a sampler reads */
    bool reads_at_uv; /* it is such a twin */
    double *initial;  /* its value when linked */
    double *current;  /* the value that GL has now */
} sfx_uniform;

const sfx_uniform_type *sfx_uniform_type_of(GLenum id);

sfx_status sfx_uniform_init(sfx_uniform *uniform, GLuint program, const char *name,
                            const sfx_uniform_type *type, int length);

/* Sends `uniform->size` numbers to the program in use, unless it has them already. */
sfx_status sfx_uniform_send(sfx_uniform *uniform, const double *values);

void sfx_uniform_release(sfx_uniform *uniform);
