/* Making, clearing and reading framebuffers. */
#include "gl/target.h"

#include "platform/clock.h"
#include "platform/memory.h"

enum {
    MAX_POLLS = 200, /* about 0.1 ms */
};

static sfx_status attach(const sfx_target *target, sfx_object **slot, sfx_texel_format format,
                         GLenum attachment)
{
    SFX_TRY(sfx_texture_allocate(slot, format, target->width, target->height));
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, sfx_object_name(*slot), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return sfx_out_of_memory((size_t)target->width * (size_t)target->height * 4);
    }
    return SFX_OK;
}

sfx_status sfx_target_bind(sfx_target *target, sfx_texel_format format, int width, int height,
                           sfx_fit fit)
{
    const bool fits = fit == SFX_EXACTLY ? target->width == width && target->height == height
                                         : target->width >= width && target->height >= height;
    if (sfx_object_name(target->framebuffer) && fits && target->format == format) {
        glBindFramebuffer(GL_FRAMEBUFFER, sfx_object_name(target->framebuffer));
        return SFX_OK;
    }
    sfx_target_release(target);
    *target = (sfx_target){.format = format, .width = width, .height = height};
    SFX_TRY(sfx_object_create(&target->framebuffer, SFX_FRAMEBUFFER));
    glBindFramebuffer(GL_FRAMEBUFFER, sfx_object_name(target->framebuffer));
    const sfx_status status = attach(target, &target->texture, format, GL_COLOR_ATTACHMENT0);
    if (status != SFX_OK) {
        sfx_target_release(target);
    }
    return status;
}

sfx_status sfx_target_add_side_channel(sfx_target *target)
{
    if (sfx_object_name(target->side_channel)) {
        return SFX_OK;
    }
    return attach(target, &target->side_channel, SFX_ONE_BYTE, GL_COLOR_ATTACHMENT1);
}

sfx_status sfx_target_reset_depth(sfx_target *target)
{
    static const GLfloat furthest = 1;
    if (!sfx_object_name(target->depth)) {
        SFX_TRY(attach(target, &target->depth, SFX_DEPTHS, GL_DEPTH_ATTACHMENT));
    }
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, &furthest);
    return SFX_OK;
}

void sfx_target_clear(sfx_rect area, uint32_t pixel)
{
    GLfloat color[4];
    sfx_to_floats(pixel, color);
    glEnable(GL_SCISSOR_TEST);
    glScissor(area.left, area.top, sfx_width(area), sfx_height(area));
    glClearBufferfv(GL_COLOR, 0, color);
}

void sfx_target_await_briefly(void)
{
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    for (int polls = 0; polls < MAX_POLLS; polls++) {
        if (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED) {
            break;
        }
        sfx_yield();
    }
    glDeleteSync(fence);
}

void sfx_target_read(sfx_rect area, GLenum type, void *out, int pitch)
{
    glPixelStorei(GL_PACK_ROW_LENGTH, pitch);
    glReadPixels(area.left, area.top, sfx_width(area), sfx_height(area), GL_RGBA, type, out);
}

void sfx_target_release(sfx_target *target)
{
    sfx_object_drop(&target->framebuffer);
    sfx_object_drop(&target->texture);
    sfx_object_drop(&target->side_channel);
    sfx_object_drop(&target->depth);
}
