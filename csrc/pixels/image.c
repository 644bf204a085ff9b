/* Reading images of any layout as packed RGBA rows. */
#include "pixels/image.h"

#include <stdbool.h>

#include "platform/vectorised.h"

/* Expands packed RGB as far as whole vectors can be read, and returns how far that is. */
SFX_VECTORISED static int expand_rgb(sfx_pixel *out, const uint8_t *rgb, int count)
{
    ptrdiff_t x = 0;
#if __has_builtin(__builtin_shufflevector)
    typedef uint8_t bytes __attribute__((vector_size(16), aligned(1), may_alias));
    const bytes opaque = {0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255};
#pragma GCC unroll 8
    for (; 3 * (count - x) >= (ptrdiff_t)sizeof(bytes); x += 4) {
        const bytes in = *(const bytes *)(rgb + 3 * x);
        *(bytes *)(out + x) =
            __builtin_shufflevector(in, in, 0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 9, 10, 11, 0) |
            opaque;
    }
#endif
    return (int)x;
}

static void gather(sfx_pixel *out, sfx_image image, int y, int start)
{
    for (int x = start; x < image.width; x++) {
        out[x] = sfx_pixel_at(&image, x, y);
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
        const int done = packed ? expand_rgb(reader->buffer, row, image->width) : 0;
        gather(reader->buffer, *image, y, done);
        reader->converted = row;
    }
    return reader->buffer;
}
