/* From pixels to what a video encoder takes: BT.709 in the limited range, with 4:2:0 chroma. */
#pragma once

#include "pixels/image.h"

/* Lays the image over black, and writes the planes Y, U and V one after the other. An odd side is
 * made even by repeating its last pixel. */
void sfx_to_yuv(sfx_row_reader *image, uint8_t *planes, sfx_pixel spare[2][SFX_MAX_SIDE]);
