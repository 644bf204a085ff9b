/* Reading images of any layout as packed RGBA rows. */
#include "pixels/image.h"

#include <stdbool.h>

#include "vectorised.h"

SFX_VECTORISED static void expand_rgb(sfx_pixel *restrict out, const uint8_t *restrict rgb,
                                      ptrdiff_t count)
{
    uint8_t *rgba = (uint8_t *)out;
    for (ptrdiff_t x = 0; x < count; x++) {
        rgba[4 * x] = rgb[3 * x];
        rgba[4 * x + 1] = rgb[3 * x + 1];
        rgba[4 * x + 2] = rgb[3 * x + 2];
        rgba[4 * x + 3] = 0xFF;
    }
}

static void gather(sfx_pixel *out, const uint8_t *row, const sfx_image *image)
{
    const ptrdiff_t step = image->channel_stride;
    for (int x = 0; x < image->width; x++) {
        const uint8_t *red = row + x * image->pixel_stride;
        const uint32_t alpha = image->channels == 4 ? red[3 * step] : 0xFF;
        out[x] = red[0] | (uint32_t)red[step] << 8 | (uint32_t)red[2 * step] << 16 | alpha << 24;
    }
}

void sfx_row_reader_start(sfx_row_reader *reader, sfx_image image)
{
    reader->image = image;
    reader->converted = NULL;
}

const sfx_pixel *sfx_read_row(sfx_row_reader *reader, int y)
{
    const sfx_image *image = &reader->image;
    const uint8_t *row = image->data + y * image->row_stride;
    const bool packed = image->channel_stride == 1 && image->pixel_stride == image->channels;
    if (packed && image->channels == 4) {
        return (const sfx_pixel *)row;
    }
    if (row != reader->converted) {
        if (packed) {
            expand_rgb(reader->buffer, row, image->width);
        } else {
            gather(reader->buffer, row, image);
        }
        reader->converted = row;
    }
    return reader->buffer;
}
