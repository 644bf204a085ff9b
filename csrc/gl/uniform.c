/* Describing uniforms, and sending their values. */
#include "gl/uniform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl/objects.h"
#include "pixels/image.h"
#include "platform/memory.h"

enum {
    MAX_COMPONENTS = 16,
};

static const sfx_uniform_type TYPES[] = {
    {"float", GL_FLOAT, SFX_FLOAT, 1, 1},
    {"vec2", GL_FLOAT_VEC2, SFX_FLOAT, 1, 2},
    {"vec3", GL_FLOAT_VEC3, SFX_FLOAT, 1, 3},
    {"vec4", GL_FLOAT_VEC4, SFX_FLOAT, 1, 4},
    {"mat2", GL_FLOAT_MAT2, SFX_FLOAT, 2, 2},
    {"mat3", GL_FLOAT_MAT3, SFX_FLOAT, 3, 3},
    {"mat4", GL_FLOAT_MAT4, SFX_FLOAT, 4, 4},
    {"mat2x3", GL_FLOAT_MAT2x3, SFX_FLOAT, 2, 3},
    {"mat2x4", GL_FLOAT_MAT2x4, SFX_FLOAT, 2, 4},
    {"mat3x2", GL_FLOAT_MAT3x2, SFX_FLOAT, 3, 2},
    {"mat3x4", GL_FLOAT_MAT3x4, SFX_FLOAT, 3, 4},
    {"mat4x2", GL_FLOAT_MAT4x2, SFX_FLOAT, 4, 2},
    {"mat4x3", GL_FLOAT_MAT4x3, SFX_FLOAT, 4, 3},
    {"int", GL_INT, SFX_INT, 1, 1},
    {"ivec2", GL_INT_VEC2, SFX_INT, 1, 2},
    {"ivec3", GL_INT_VEC3, SFX_INT, 1, 3},
    {"ivec4", GL_INT_VEC4, SFX_INT, 1, 4},
    {"bool", GL_BOOL, SFX_INT, 1, 1},
    {"bvec2", GL_BOOL_VEC2, SFX_INT, 1, 2},
    {"bvec3", GL_BOOL_VEC3, SFX_INT, 1, 3},
    {"bvec4", GL_BOOL_VEC4, SFX_INT, 1, 4},
    {"uint", GL_UNSIGNED_INT, SFX_UINT, 1, 1},
    {"uvec2", GL_UNSIGNED_INT_VEC2, SFX_UINT, 1, 2},
    {"uvec3", GL_UNSIGNED_INT_VEC3, SFX_UINT, 1, 3},
    {"uvec4", GL_UNSIGNED_INT_VEC4, SFX_UINT, 1, 4},
    {"sampler2D", GL_SAMPLER_2D, SFX_SAMPLER, 0, 0},
    {"isampler2D", GL_INT_SAMPLER_2D, SFX_SAMPLER, 0, 0},
};

const sfx_uniform_type *sfx_uniform_type_of(GLenum id)
{
    static const sfx_uniform_type unsupported = {"unsupported", 0, SFX_UNSUPPORTED, 0, 0};
    for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
        if (TYPES[i].id == id) {
            return &TYPES[i];
        }
    }
    return &unsupported;
}

/* Desktop GLSL lets a uniform have an initialiser, so it need not start at 0. */
static void read_initial_value(sfx_uniform *uniform, GLuint program)
{
    const int columns = uniform->type->columns;
    const int rows = uniform->type->rows;
    const int components = columns * rows;
    for (int first = 0; first < uniform->size; first += components) {
        char element[SFX_MAX_NAME];
        (void)snprintf(element, sizeof element, "%s[%d]", uniform->name, first / components);
        const GLint location = first ? glGetUniformLocation(program, element) : uniform->location;
        GLfloat values[MAX_COMPONENTS] = {0};
        if (location >= 0) {
            glGetUniformfv(program, location, values);
        }
        for (int i = 0; i < components; i++) {
            const int by_row = first + i % rows * columns + i / rows; /* GL goes by column */
            uniform->initial[by_row] = uniform->current[by_row] = values[i];
        }
    }
}

sfx_status sfx_uniform_init(sfx_uniform *uniform, GLuint program, const char *name,
                            const sfx_uniform_type *type, int length)
{
    const int size = type->columns * type->rows * sfx_max(length, 1);
    const size_t prefix = strlen(SFX_AT_UV_PREFIX);
    const bool reads_at_uv = strncmp(name, SFX_AT_UV_PREFIX, prefix) == 0;
    *uniform = (sfx_uniform){
        .name = strdup(reads_at_uv ? name + prefix : name),
        .reads_at_uv = reads_at_uv,
        .type = type,
        .length = length,
        .size = size,
        .location = glGetUniformLocation(program, name),
        .initial = calloc((size_t)size + 1, sizeof(double)),
        .current = calloc((size_t)size + 1, sizeof(double)),
    };
    if (!uniform->name || !uniform->initial || !uniform->current) {
        return sfx_out_of_memory((size_t)size * sizeof(double));
    }
    read_initial_value(uniform, program);
    return SFX_OK;
}

static void upload(const sfx_uniform *uniform, const void *words)
{
    const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                          glUniform4uiv};
    const PFNGLUNIFORMMATRIX2FVPROC matrices[3][3] = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
        {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv},
    };
    const sfx_uniform_type *type = uniform->type;
    const int count = sfx_max(uniform->length, 1);
    if (type->columns > 1) { /* our matrices lie row by row, as NumPy's do */
        matrices[type->columns - 2][type->rows - 2](uniform->location, count, GL_TRUE, words);
    } else if (type->kind == SFX_FLOAT) {
        floats[type->rows - 1](uniform->location, count, words);
    } else if (type->kind == SFX_INT) {
        ints[type->rows - 1](uniform->location, count, words);
    } else {
        uints[type->rows - 1](uniform->location, count, words);
    }
}

sfx_status sfx_uniform_send(sfx_uniform *uniform, const double *values)
{
    const size_t size = (size_t)uniform->size;
    if (size == 0 || memcmp(values, uniform->current, size * sizeof *values) == 0) {
        return SFX_OK;
    }
    union {
        GLfloat real;
        GLuint whole;
    } *words = malloc(size * sizeof *words);
    if (!words) {
        return sfx_out_of_memory(size * sizeof *words);
    }
    for (size_t i = 0; i < size; i++) {
        if (uniform->type->kind == SFX_FLOAT) {
            words[i].real = (GLfloat)values[i];
        } else {
            words[i].whole = (GLuint)(long long)values[i];
        }
    }
    upload(uniform, words);
    free(words);
    memcpy(uniform->current, values, size * sizeof *values);
    sfx_counted.uniforms_sent++;
    return SFX_OK;
}

void sfx_uniform_release(sfx_uniform *uniform)
{
    free(uniform->name);
    free(uniform->initial);
    free(uniform->current);
}
