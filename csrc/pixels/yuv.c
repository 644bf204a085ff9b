/* The weights are those of BT.709, scaled to the limited range and then by 2^16. */
#include "pixels/yuv.h"

#include "pixels/alpha.h"
#include "platform/vectorised.h"

SFX_VECTORISED static void luma_row(uint8_t *restrict out, const sfx_pixel *row, int count)
{
    for (int x = 0; x < count; x++) {
        const uint32_t sum = 11966 * sfx_channel(row[x], 0) + 40254 * sfx_channel(row[x], 1) +
                             4064 * sfx_channel(row[x], 2);
        out[x] = (uint8_t)((sum + (16 << 16) + (1 << 15)) >> 16);
    }
}

SFX_VECTORISED static void chroma_row(uint8_t *restrict u, uint8_t *restrict v,
                                      const sfx_pixel *upper, const sfx_pixel *lower, int count)
{
    const uint32_t even = 0x00FF00FFU;
    const int middle = (128 << 18) + (1 << 17); /* two more bits, for a sum of four pixels */
    for (ptrdiff_t x = 0; x < count; x++) {
        const uint32_t four[] = {upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]};
        uint32_t red_blue = 0;
        int green = 0;
        for (int i = 0; i < 4; i++) {
            red_blue += four[i] & even;
            green += (int)sfx_channel(four[i], 1);
        }
        const int red = (int)(red_blue & 0xFFFF);
        const int blue = (int)(red_blue >> 16);
        u[x] = (uint8_t)((middle - 6596 * red - 22188 * green + 28784 * blue) >> 18);
        v[x] = (uint8_t)((middle + 28784 * red - 26145 * green - 2639 * blue) >> 18);
    }
}

void sfx_to_yuv(sfx_row_reader *image, uint8_t *planes, sfx_pixel spare[2][SFX_MAX_SIDE])
{
    const int width = image->image.width;
    const int height = image->image.height;
    const ptrdiff_t across = (width + 1) / 2;
    const ptrdiff_t down = (height + 1) / 2;
    uint8_t *u = planes + 4 * across * down;
    uint8_t *v = u + across * down;
    for (ptrdiff_t pair = 0; pair < down; pair++) {
        for (int i = 0; i < 2; i++) {
            const ptrdiff_t y = 2 * pair + i;
            sfx_premultiply(spare[i], sfx_read_row(image, sfx_min((int)y, height - 1)), width);
            spare[i][2 * across - 1] = spare[i][width - 1];
            luma_row(planes + 2 * across * y, spare[i], 2 * (int)across);
        }
        chroma_row(u + across * pair, v + across * pair, spare[0], spare[1], (int)across);
    }
}
