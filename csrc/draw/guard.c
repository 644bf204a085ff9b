/* Reading loop guards' reports. */
#include "draw/guard.h"

#include "platform/vectorised.h"

enum {
    STRIP_BYTES = 16 * SFX_MAX_SIDE
};

sfx_status sfx_guard_begin(sfx_target *target)
{
    static const GLenum both[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    static const GLfloat none[4] = {0};
    SFX_TRY(sfx_target_add_side_channel(target));
    glDrawBuffers(2, both);
    glDisablei(GL_BLEND, 1);
    glDisable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_COLOR, 1, none);
    return SFX_OK;
}

SFX_VECTORISED static uint8_t largest(const uint8_t *levels, int count)
{
    uint8_t found = 0;
    for (int i = 0; i < count; i++) {
        found = levels[i] > found ? levels[i] : found;
    }
    return found;
}

void sfx_guard_end(sfx_rect area, int *most_turns)
{
    static uint8_t strip[STRIP_BYTES];
    const int width = sfx_width(area);
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int top = area.top; width > 0 && top < area.bottom; top += STRIP_BYTES / width) {
        const int rows = sfx_min(STRIP_BYTES / width, area.bottom - top);
        glReadPixels(area.left, top, width, rows, GL_RED, GL_UNSIGNED_BYTE, strip);
        *most_turns = sfx_max(*most_turns, largest(strip, width * rows) * SFX_TURNS_A_LEVEL);
    }
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    glDrawBuffer(GL_COLOR_ATTACHMENT0);
}

int sfx_guard_budget_for(int most_turns)
{
    return sfx_min(2 * most_turns + SFX_TURNS_A_LEVEL, SFX_MAX_LOOP_TURNS);
}
