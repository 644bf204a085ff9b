/* Finding and cutting out the pixels that changed. */
#include "pixels/changes.h"

#include "platform/vectorised.h"

/* Returns how many differ, and clears the bits of `*common` that any of those lacks. */
SFX_VECTORISED static int count_changes(const sfx_pixel *frame, const sfx_pixel *previous,
                                        int width, uint32_t *common)
{
    int count = 0;
    uint32_t bits = *common;
    for (int x = 0; x < width; x++) {
        const uint32_t same = frame[x] == previous[x];
        count += (int)(1 - same);
        bits &= frame[x] | -same;
    }
    *common = bits;
    return count;
}

sfx_changes sfx_find_changes(sfx_row_reader *frame, sfx_row_reader *previous)
{
    const int width = frame->image.width;
    sfx_rect box = {width, frame->image.height, 0, 0};
    int64_t total = 0;
    uint32_t common = UINT32_MAX;
    for (int y = 0; y < frame->image.height; y++) {
        const sfx_pixel *now = sfx_read_row(frame, y);
        const sfx_pixel *before = sfx_read_row(previous, y);
        const int count = count_changes(now, before, width, &common);
        if (!count) {
            continue;
        }
        int left = 0;
        while (left < box.left && now[left] == before[left]) {
            left++;
        }
        int right = width;
        while (right > box.right && now[right - 1] == before[right - 1]) {
            right--;
        }
        box = (sfx_rect){left, sfx_min(box.top, y), right, y + 1};
        total += count;
    }
    return (sfx_changes){total ? box : (sfx_rect){0}, total, sfx_alpha(common) == 255};
}

SFX_VECTORISED static void keep_row(sfx_pixel *restrict out, const sfx_pixel *frame,
                                    const sfx_pixel *previous, int count)
{
    for (int x = 0; x < count; x++) {
        out[x] = frame[x] == previous[x] ? 0 : frame[x];
    }
}

void sfx_keep_changes(sfx_pixel *out, const sfx_pixel *frame, const sfx_pixel *previous, int count)
{
    keep_row(out, frame, previous, count);
}
