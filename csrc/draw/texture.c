/* Allocating, filling and reading GL textures. */
#include "draw/texture.h"

#include <sched.h>

#include "pixels/alpha.h"
#include "platform/memory.h"

enum {
    MAX_POLLS = 200,                 /* about 0.1 ms */
    STRIP_PIXELS = 4 * SFX_MAX_SIDE, /* small enough to stay in cache on its way to Mesa */
};

sfx_status sfx_texture_allocate(sfx_object **slot, sfx_texel_format format, int width, int height)
{
    const size_t bytes = (size_t)width * (size_t)height * sizeof(sfx_pixel);
    SFX_TRY(sfx_check_headroom(bytes));
    SFX_TRY(sfx_object_create(slot, SFX_TEXTURE));
    const bool colors = format == SFX_COLORS;
    glBindTexture(GL_TEXTURE_2D, sfx_object_name(*slot));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, colors ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, colors ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, colors ? GL_RGBA8 : GL_R32I, width, height, 0,
                 colors ? GL_RGBA : GL_RED_INTEGER, colors ? GL_UNSIGNED_BYTE : GL_INT, NULL);
    if (glGetError() != GL_NO_ERROR) {
        sfx_object_drop(slot);
        return sfx_out_of_memory(bytes);
    }
    return SFX_OK;
}

void sfx_texture_write(sfx_image image, sfx_rect area, int x, int y)
{
    static sfx_row_reader reader;
    static sfx_pixel strip[STRIP_PIXELS];
    sfx_row_reader_start(&reader, image);
    const int width = area.right - area.left;
    const int strip_rows = STRIP_PIXELS / width;
    for (int top = area.top; top < area.bottom; top += strip_rows) {
        const int rows = sfx_min(strip_rows, area.bottom - top);
        for (int row = 0; row < rows; row++) {
            sfx_premultiply(strip + (ptrdiff_t)row * width,
                            sfx_read_row(&reader, top + row) + area.left, width);
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, x, y + top - area.top, width, rows, GL_RGBA,
                        GL_UNSIGNED_BYTE, strip);
    }
}

sfx_status sfx_texture_bind(sfx_texture *texture)
{
    const GLuint name = sfx_object_name(texture->object);
    if (name) {
        glBindTexture(GL_TEXTURE_2D, name);
        return SFX_OK;
    }
    const sfx_image image = texture->image;
    SFX_TRY(sfx_texture_allocate(&texture->object, SFX_COLORS, image.width, image.height));
    sfx_texture_write(image, (sfx_rect){0, 0, image.width, image.height}, 0, 0);
    return SFX_OK;
}

void sfx_texture_release(sfx_texture *texture)
{
    sfx_object_drop(&texture->object);
}

static sfx_status make_target(sfx_target *target, int width, int height)
{
    SFX_TRY(sfx_texture_allocate(&target->texture, SFX_COLORS, width, height));
    SFX_TRY(sfx_object_create(&target->framebuffer, SFX_FRAMEBUFFER));
    glBindFramebuffer(GL_FRAMEBUFFER, sfx_object_name(target->framebuffer));
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           sfx_object_name(target->texture), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return sfx_out_of_memory((size_t)width * (size_t)height * sizeof(sfx_pixel));
    }
    target->width = width;
    target->height = height;
    return SFX_OK;
}

sfx_status sfx_target_bind(sfx_target *target, int width, int height)
{
    const GLuint name = sfx_object_name(target->framebuffer);
    if (name && target->width >= width && target->height >= height) {
        glBindFramebuffer(GL_FRAMEBUFFER, name);
        return SFX_OK;
    }
    sfx_target_release(target);
    const sfx_status status = make_target(target, width, height);
    if (status != SFX_OK) {
        sfx_target_release(target);
    }
    return status;
}

void sfx_target_await_briefly(void)
{
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    for (int polls = 0; polls < MAX_POLLS; polls++) {
        if (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED) {
            break;
        }
        sched_yield();
    }
    glDeleteSync(fence);
}

void sfx_target_read(sfx_rect area, sfx_pixel *out, int pitch)
{
    glPixelStorei(GL_PACK_ROW_LENGTH, pitch);
    glReadPixels(area.left, area.top, area.right - area.left, area.bottom - area.top, GL_RGBA,
                 GL_UNSIGNED_BYTE, out);
}

void sfx_target_release(sfx_target *target)
{
    sfx_object_drop(&target->framebuffer);
    sfx_object_drop(&target->texture);
}
