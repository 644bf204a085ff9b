/* Matching a draw's values with the program's uniforms. */
#include "draw/inputs.h"

#include <string.h>

static const sfx_value *value_for(const sfx_draw *draw, const sfx_uniform *uniform)
{
    const sfx_material *material = draw->material;
    for (int i = 0; i < material->input_count; i++) {
        const sfx_input *input = &material->inputs[i];
        /* An input may be the larger: a compiler drops the unused tail of an array. */
        const bool fits = uniform->size ? input->size >= uniform->size : input->size == 0;
        if (fits && strcmp(input->name, uniform->name) == 0) {
            return &draw->values[i];
        }
    }
    return NULL;
}

sfx_status sfx_inputs_bind_textures(const sfx_draw *draw, const sfx_workspace *workspace)
{
    const sfx_program *program = draw->material->program;
    for (int i = 0; i < program->uniform_count; i++) {
        const sfx_uniform *uniform = &program->uniforms[i];
        const sfx_value *value =
            uniform->type->kind == SFX_SAMPLER ? value_for(draw, uniform) : NULL;
        if (!value) {
            continue;
        }
        glActiveTexture(GL_TEXTURE0 + (GLenum)uniform->unit);
        if (value->texture) {
            SFX_TRY(sfx_texture_bind(value->texture));
        } else {
            glBindTexture(GL_TEXTURE_2D, workspace->passes[value->pass].picture);
        }
    }
    glActiveTexture(GL_TEXTURE0 + SFX_SPARE_UNIT);
    return SFX_OK;
}

static bool has_texel_for_pixel(const sfx_value *value, const sfx_workspace *workspace,
                                const sfx_uv_plane *plane)
{
    if (value->texture) {
        const sfx_image *image = &value->texture->image;
        return sfx_has_texel_for_pixel(plane, image->width, image->height);
    }
    const sfx_target *target = &workspace->passes[value->pass].drawn;
    return sfx_has_texel_for_pixel(plane, target->width, target->height);
}

sfx_status sfx_inputs_send_frame(const sfx_draw *draw, const sfx_workspace *workspace,
                                 ptrdiff_t frame, const sfx_uv_plane *plane)
{
    const sfx_program *program = draw->material->program;
    for (int i = 0; i < program->uniform_count; i++) {
        sfx_uniform *uniform = &program->uniforms[i];
        const sfx_value *value = value_for(draw, uniform);
        if (uniform->size) {
            SFX_TRY(sfx_uniform_send(uniform,
                                     value ? sfx_at(value->numbers, frame) : uniform->initial));
        } else if (uniform->type->kind == SFX_SAMPLER) {
            const bool is_on_texels =
                value && uniform->reads_at_uv && has_texel_for_pixel(value, workspace, plane);
            SFX_TRY(sfx_texture_skip_filter(uniform->unit, is_on_texels));
        }
    }
    return SFX_OK;
}
