/* Feeding a program: vertices, textures and uniforms. */
#include "draw/pass.h"

#include <string.h>

#include "pixels/alpha.h"

static sfx_texture *texture_for(const sfx_pass *pass, const char *sampler)
{
    for (int i = 0; i < pass->job->sampler_count; i++) {
        if (strcmp(pass->job->samplers[i].name, sampler) == 0) {
            return pass->job->samplers[i].texture;
        }
    }
    return pass->sprite->desc.texture;
}

static sfx_status bind_textures(const sfx_pass *pass, GLuint lookup)
{
    GLenum unit = GL_TEXTURE0;
    for (int i = 0; i < pass->program->uniform_count; i++) {
        const sfx_uniform *uniform = &pass->program->uniforms[i];
        if (uniform->type->kind != SFX_SAMPLER) {
            continue;
        }
        glActiveTexture(unit++);
        if (uniform->type->id == GL_INT_SAMPLER_2D) {
            glBindTexture(GL_TEXTURE_2D, lookup);
        } else {
            SFX_TRY(sfx_texture_bind(texture_for(pass, uniform->name)));
        }
    }
    glActiveTexture(unit); /* a spare one, so that later uploads disturb none of these */
    return SFX_OK;
}

sfx_status sfx_pass_begin(const sfx_pass *pass, GLuint lookup)
{
    static const float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    SFX_TRY(sfx_program_use(pass->program));
    SFX_TRY(bind_textures(pass, lookup));
    const sfx_vertex *quad = pass->sprite->desc.quad;
    glVertexAttribPointer(SFX_POSITION, 2, GL_FLOAT, GL_FALSE, sizeof *quad, &quad->x);
    glVertexAttribPointer(SFX_TEX_COORD, 2, GL_FLOAT, GL_FALSE, sizeof *quad, &quad->u);
    glVertexAttribPointer(SFX_CORNER, 2, GL_FLOAT, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(SFX_CORNER);
    glEnableVertexAttribArray(SFX_POSITION);
    glEnableVertexAttribArray(SFX_TEX_COORD);
    glEnable(GL_SCISSOR_TEST);
    glFrontFace(GL_CW); /* we draw upside down */
    return SFX_OK;
}

uint32_t sfx_frame_color(const sfx_job *job, ptrdiff_t frame)
{
    return sfx_vertex_color(sfx_at(job->tint, frame), *sfx_at(job->opacity, frame));
}

static const double *value_for(const sfx_pass *pass, const sfx_uniform *uniform, ptrdiff_t frame,
                               bool solid)
{
    const sfx_sprite_desc *desc = &pass->sprite->desc;
    for (int i = 0; i < desc->input_count; i++) {
        const sfx_input *input = &desc->inputs[i];
        /* An input may be the larger: a compiler drops the unused tail of an array. */
        if (input->size >= uniform->size && strcmp(input->name, uniform->name) == 0) {
            return solid && input->solid ? input->solid : sfx_at(pass->job->uniforms[i], frame);
        }
    }
    return uniform->initial;
}

sfx_status sfx_pass_set_frame(const sfx_pass *pass, ptrdiff_t frame, bool solid)
{
    for (int i = 0; i < pass->program->uniform_count; i++) {
        sfx_uniform *uniform = &pass->program->uniforms[i];
        SFX_TRY(sfx_uniform_send(uniform, value_for(pass, uniform, frame, solid)));
    }
    const uint32_t color = sfx_frame_color(pass->job, frame);
    glVertexAttrib4Nubv(SFX_COLOR, (const GLubyte *)&color);
    return SFX_OK;
}

void sfx_pass_draw(sfx_rect area)
{
    const int width = area.right - area.left;
    const int height = area.bottom - area.top;
    if (width > 0 && height > 0) {
        glScissor(area.left, area.top, width, height);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        sfx_counted.pixels_shaded += (long long)width * height;
    }
}
