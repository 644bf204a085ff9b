/* A pixel needs those to its left and above it, so a row cannot be done at once. A diagonal can:
 * several rows advance together, each one pixel behind the one above. */
#include "pixels/png_unfilter.h"

#include <string.h>

#include "pixels/png_filter.h"
#include "platform/vectorised.h"

enum {
    ROWS = 16,  /* in a band */
    STEPS = 64, /* the diagonals that are taken from it at a time */
    RGBA = 4,
};

/* A pixel of the row above the band, and then one of each of its own rows. */
typedef uint8_t diagonal[(1 + ROWS) * RGBA];

typedef struct {
    uint8_t *out;
    const uint8_t *in, *above; /* `in` is just after the first row's filter */
    int width, rows, channels;
} band;

static inline __attribute__((always_inline)) void add_guesses(uint8_t *restrict next,
                                                              const uint8_t *restrict filters,
                                                              const uint8_t *restrict last,
                                                              const uint8_t *restrict before_last)
{
    for (int i = 0; i < ROWS * RGBA; i++) {
        next[RGBA + i] += sfx_guess(filters[i], last[RGBA + i], last[i], before_last[i]);
    }
}

static inline void copy_pixels(uint8_t *to, ptrdiff_t to_step, const uint8_t *from,
                               ptrdiff_t from_step, int count, int channels)
{
    for (int i = 0; i < count; i++, to += to_step, from += from_step) {
        if (channels == RGBA) { /* as constants, so that neither is a call */
            memcpy(to, from, RGBA);
        } else {
            memcpy(to, from, RGBA - 1);
        }
    }
}

/* Between the band and the diagonals from number `first` on. Diagonal n starts at pixel n of the
 * row above. */
static void move_pixels(const band *self, diagonal *diagonals, int first, bool into_band)
{
    const int channels = self->channels;
    const ptrdiff_t length = (ptrdiff_t)self->width * channels;
    for (int place = into_band; place <= self->rows; place++) {
        const int x = sfx_max(first - place, 0);
        const int count = sfx_min(first + STEPS - place, self->width) - x;
        if (count <= 0) {
            continue;
        }
        uint8_t *held = diagonals[x + place - first] + (ptrdiff_t)place * RGBA;
        const ptrdiff_t row = place - 1;
        const ptrdiff_t along = (ptrdiff_t)x * channels;
        if (into_band) {
            uint8_t *out = self->out + row * length + along;
            copy_pixels(out, channels, held, sizeof(diagonal), count, channels);
        } else {
            const uint8_t *in = place ? self->in + row * (length + 1) : self->above;
            copy_pixels(held, sizeof(diagonal), in + along, channels, count, channels);
        }
    }
}

SFX_VECTORISED static void unfilter_band(const band *self)
{
    uint8_t filters[ROWS * RGBA] = {0};
    for (ptrdiff_t row = 0; row < self->rows; row++) {
        memset(filters + row * RGBA, self->in[row * (self->width * self->channels + 1) - 1], RGBA);
    }
    diagonal diagonals[2 + STEPS] = {{0}}; /* left of the picture, all is 0 and stays so */
    for (int first = 0; first < self->width + self->rows; first += STEPS) {
        move_pixels(self, diagonals + 2, first, false);
        for (int i = 2; i < 2 + STEPS; i++) {
            add_guesses(diagonals[i], filters, diagonals[i - 1], diagonals[i - 2]);
        }
        move_pixels(self, diagonals + 2, first, true);
        memcpy(diagonals, diagonals + STEPS, 2 * sizeof *diagonals);
    }
}

SFX_VECTORISED static void add_row(uint8_t *restrict out, const uint8_t *in, const uint8_t *above,
                                   ptrdiff_t length)
{
    for (ptrdiff_t i = 0; i < length; i++) {
        out[i] = (uint8_t)(in[i] + above[i]);
    }
}

bool sfx_unfilter(uint8_t *out, const uint8_t *in, const uint8_t *above, int width, int height,
                  int channels)
{
    const ptrdiff_t length = (ptrdiff_t)width * channels;
    for (ptrdiff_t y = 0; y < height; y++) {
        if (in[y * (length + 1)] >= SFX_FILTER_COUNT) {
            return false;
        }
    }
    for (int y = 0; y < height;) {
        uint8_t *row = out + y * length;
        const uint8_t *stored = in + y * (length + 1) + 1;
        above = y ? row - length : above;
        if (stored[-1] == SFX_NO_FILTER) {
            memcpy(row, stored, (size_t)length);
            y++;
        } else if (stored[-1] == SFX_UP) {
            add_row(row, stored, above, length);
            y++;
        } else {
            const int rows = sfx_min(ROWS, height - y);
            unfilter_band(&(band){row, stored, above, width, rows, channels});
            y += rows;
        }
    }
    return true;
}
