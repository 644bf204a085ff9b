/* Allocating and filling GL textures. */
#include "gl/texture.h"

#include <string.h>

#include "pixels/alpha.h"
#include "platform/memory.h"

enum {
    STRIP_PIXELS = 4 * SFX_MAX_SIDE, /* small enough to stay in cache on its way to Mesa */
    ALL_LEVELS = 1000,               /* GL's own default */
};

static const struct {
    GLint internal;
    GLenum channels, type;
    size_t bytes;
} FORMATS[] = {
    [SFX_BYTES] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [SFX_SHORTS] = {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 8},
    [SFX_FLOATS] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    [SFX_ONE_BYTE] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
    [SFX_ONE_INT] = {GL_R32I, GL_RED_INTEGER, GL_INT, 4},
    [SFX_DEPTHS] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4},
};

sfx_status sfx_texture_allocate(sfx_object **slot, sfx_texel_format format, int width, int height)
{
    const size_t bytes = (size_t)width * (size_t)height * FORMATS[format].bytes;
    SFX_TRY(sfx_check_headroom(bytes));
    SFX_TRY(sfx_object_create(slot, SFX_TEXTURE));
    glBindTexture(GL_TEXTURE_2D, sfx_object_name(*slot));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, FORMATS[format].internal, width, height, 0,
                 FORMATS[format].channels, FORMATS[format].type, NULL);
    if (glGetError() != GL_NO_ERROR) {
        sfx_object_drop(slot);
        return sfx_out_of_memory(bytes);
    }
    return SFX_OK;
}

void sfx_texture_write(const sfx_backdrop *picture, sfx_rect area, bool premultiply,
                       bool upside_down)
{
    static sfx_backdrop_reader reader;
    static sfx_pixel strip[STRIP_PIXELS];
    sfx_backdrop_reader_start(&reader, picture);
    const int width = sfx_width(area);
    const int strip_rows = STRIP_PIXELS / width;
    for (int top = area.top; top < area.bottom; top += strip_rows) {
        const int rows = sfx_min(strip_rows, area.bottom - top);
        for (int row = 0; row < rows; row++) {
            sfx_pixel *out = strip + (ptrdiff_t)row * width;
            const int y = upside_down ? picture->height - 1 - top - row : top + row;
            const sfx_pixel *in = sfx_backdrop_read_row(&reader, y) + area.left;
            if (premultiply) {
                sfx_premultiply(out, in, width);
            } else {
                memcpy(out, in, (size_t)width * sizeof *out);
            }
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, area.left, top, width, rows, GL_RGBA, GL_UNSIGNED_BYTE,
                        strip);
    }
}

void sfx_texture_apply(const sfx_sampling *sampling)
{
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, sampling->wrap_s);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, sampling->wrap_t);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, sampling->min_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampling->mag_filter);
    if (sampling->min_filter != GL_NEAREST && sampling->min_filter != GL_LINEAR) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, ALL_LEVELS);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

sfx_status sfx_texture_skip_filter(GLint unit, bool skips)
{
    static sfx_object *nearest;
    if (skips && !sfx_object_name(nearest)) {
        SFX_TRY(sfx_object_create(&nearest, SFX_SAMPLER_STATE));
        const GLuint name = sfx_object_name(nearest);
        glSamplerParameteri(name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(name, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    glBindSampler((GLuint)unit, skips ? sfx_object_name(nearest) : 0);
    return SFX_OK;
}

sfx_status sfx_texture_bind(sfx_texture *texture)
{
    const GLuint name = sfx_object_name(texture->object);
    if (name) {
        glBindTexture(GL_TEXTURE_2D, name);
        return SFX_OK;
    }
    const sfx_backdrop image = sfx_backdrop_of_image(texture->image);
    SFX_TRY(sfx_texture_allocate(&texture->object, texture->sampling.format, image.width,
                                 image.height));
    sfx_texture_write(&image, (sfx_rect){0, 0, image.width, image.height}, texture->premultiplies,
                      false);
    sfx_texture_apply(&texture->sampling);
    return SFX_OK;
}

void sfx_texture_release(sfx_texture *texture)
{
    sfx_object_drop(&texture->object);
}
