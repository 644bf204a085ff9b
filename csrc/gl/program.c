/* Compiling, linking and listing the uniforms of a program. */
#include "gl/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/memory.h"

static sfx_status attach(GLuint program, GLenum stage, const char *source)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); /* it lives on until the program goes */

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        return SFX_OK;
    }
    char log[SFX_MESSAGE_SIZE] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return sfx_fail(stage == GL_VERTEX_SHADER ? SFX_BAD_VERTEX_SHADER : SFX_BAD_FRAGMENT_SHADER,
                    "%s", log);
}

static sfx_status add_uniform(sfx_program *program, const char *name, const sfx_uniform_type *type,
                              int length)
{
    const size_t bytes = ((size_t)program->uniform_count + 1) * sizeof(sfx_uniform);
    sfx_uniform *grown = realloc(program->uniforms, bytes);
    if (!grown) {
        return sfx_out_of_memory(bytes);
    }
    program->uniforms = grown;
    return sfx_uniform_init(&grown[program->uniform_count++], sfx_object_name(program->object),
                            name, type, length);
}

static sfx_status add_active_uniform(sfx_program *program, GLuint index)
{
    char name[SFX_MAX_NAME] = "";
    GLsizei name_length = 0;
    GLint length = 0;
    GLenum type_id = 0;
    glGetActiveUniform(sfx_object_name(program->object), index, sizeof name, &name_length, &length,
                       &type_id, name);
    const sfx_uniform_type *type = sfx_uniform_type_of(type_id);
    const int stem = name_length - (int)strlen("[0]");
    if (stem < 0 || strcmp(name + stem, "[0]") != 0) {
        return add_uniform(program, name, type, 0);
    }
    if (type->kind != SFX_SAMPLER) {
        name[stem] = '\0';
        return add_uniform(program, name, type, length);
    }
    for (int element = 0; element < length; element++) {
        (void)snprintf(name + stem, sizeof name - (size_t)stem, "[%d]", element);
        SFX_TRY(add_uniform(program, name, type, 0));
    }
    return SFX_OK;
}

static sfx_status list_uniforms(sfx_program *program)
{
    GLint active = 0;
    glGetProgramiv(sfx_object_name(program->object), GL_ACTIVE_UNIFORMS, &active);
    for (GLint index = 0; index < active; index++) {
        SFX_TRY(add_active_uniform(program, (GLuint)index));
    }
    GLint unit = SFX_SPARE_UNIT;
    for (int i = 0; i < program->uniform_count; i++) {
        sfx_uniform *uniform = &program->uniforms[i];
        if (uniform->type->kind == SFX_SAMPLER) {
            uniform->unit = ++unit;
            glUniform1i(uniform->location, unit);
        }
    }
    return SFX_OK;
}

static sfx_status link_program(sfx_program *program)
{
    SFX_TRY(sfx_check_headroom(0));
    SFX_TRY(sfx_object_create(&program->object, SFX_PROGRAM));
    const GLuint name = sfx_object_name(program->object);
    SFX_TRY(attach(name, GL_FRAGMENT_SHADER, program->fragment_source));
    SFX_TRY(attach(name, GL_VERTEX_SHADER, program->vertex_source));
    const char *const attributes[SFX_ATTRIBUTE_COUNT] = {
        [SFX_POSITION] = program->position_name,
        [SFX_COLOR] = program->color_name,
        [SFX_UV] = program->uv_name,
        [SFX_CORNER] = "sfx_corner",
        [SFX_VIEW] = "sfx_given_view",
        [SFX_UV_ORIGIN] = "sfx_given_uv_origin",
        [SFX_UV_STEPS] = "sfx_given_uv_steps",
        [SFX_TURN_BUDGET] = "sfx_given_budget",
    };
    for (GLuint location = 0; location < SFX_ATTRIBUTE_COUNT; location++) {
        glBindAttribLocation(name, location, attributes[location]);
    }
    glLinkProgram(name);

    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[SFX_MESSAGE_SIZE] = "";
        glGetProgramInfoLog(name, sizeof log, NULL, log);
        return sfx_fail(SFX_BAD_LINK, "%s", log);
    }
    sfx_counted.programs_linked++;
    glUseProgram(name);
    return list_uniforms(program);
}

sfx_status sfx_program_use(sfx_program *program)
{
    const GLuint name = sfx_object_name(program->object);
    if (name) {
        glUseProgram(name);
        return SFX_OK;
    }
    sfx_program_release(program);
    const sfx_status status = link_program(program);
    if (status != SFX_OK) {
        sfx_program_release(program);
    }
    return status;
}

const sfx_uniform *sfx_program_uniform(const sfx_program *program, const char *name)
{
    for (int i = 0; i < program->uniform_count; i++) {
        if (strcmp(program->uniforms[i].name, name) == 0) {
            return &program->uniforms[i];
        }
    }
    return NULL;
}

void sfx_program_release(sfx_program *program)
{
    for (int i = 0; i < program->uniform_count; i++) {
        sfx_uniform_release(&program->uniforms[i]);
    }
    free(program->uniforms);
    program->uniforms = NULL;
    program->uniform_count = 0;
    sfx_object_drop(&program->object);
}
