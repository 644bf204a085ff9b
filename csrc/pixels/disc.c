/* Tracing the outline of whatever stands out from a picture's corners. */
#include "pixels/disc.h"

#include <math.h>
#include <stdlib.h>

#include "pixels/circle.h"

enum {
    LINES = 128,       /* that are read in each direction */
    CLEAR = 24,        /* an alpha that counts as none */
    PLAIN = 40,        /* how far the corners of a plain surround may differ */
    FAINTEST = 32,     /* the least contrast that a disc can have */
    SHORTEST_RUN = 10, /* of the longest: stars and lettering are shorter than one part in this */
};

typedef struct {
    sfx_image image;
    bool from_alpha;
    uint32_t surround;
    int threshold;
    int longest_run;
} search;

static int difference(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int channel = 0; channel < 3; channel++) {
        most = sfx_max(most, abs((int)sfx_channel(a, channel) - (int)sfx_channel(b, channel)));
    }
    return most;
}

static int contrast_at(const search *self, int x, int y)
{
    const uint32_t pixel = sfx_pixel_at(&self->image, x, y);
    return self->from_alpha ? (int)sfx_alpha(pixel) : difference(pixel, self->surround);
}

/* Three corners must agree. Even a tight crop has them, and the fourth may have a signature. */
static bool find_surround(search *self)
{
    const sfx_image image = self->image;
    uint32_t corners[4];
    int clear = 0;
    for (int i = 0; i < 4; i++) {
        corners[i] = sfx_pixel_at(&image, i % 2 * (image.width - 1), i / 2 * (image.height - 1));
        clear += sfx_alpha(corners[i]) <= CLEAR;
    }
    self->from_alpha = clear >= 3;
    for (int i = 0; !self->from_alpha && i < 2; i++) {
        int alike = 0;
        for (int other = 0; other < 4; other++) {
            alike += difference(corners[i], corners[other]) <= PLAIN;
        }
        if (alike >= 3) {
            self->surround = corners[i];
            return true;
        }
    }
    return self->from_alpha;
}

static int line_count(int length)
{
    return sfx_min(length, LINES);
}

static int line_at(int index, int length)
{
    return (2 * index + 1) * length / (2 * line_count(length));
}

/* The contrast that a quarter of what stands out at all exceeds; 0 if nothing does. */
static int usual_contrast(const search *self)
{
    const sfx_image image = self->image;
    int counts[256] = {0};
    int standing_out = 0;
    for (int row = 0; row < line_count(image.height); row += 2) {
        for (int column = 0; column < line_count(image.width); column += 2) {
            const int found =
                contrast_at(self, line_at(column, image.width), line_at(row, image.height));
            counts[found]++;
            standing_out += found >= FAINTEST;
        }
    }
    int seen = 0;
    for (int level = 255; level >= FAINTEST; level--) {
        seen += counts[level];
        if (4 * seen > standing_out) {
            return level;
        }
    }
    return 0;
}

/* Where the threshold is crossed between pixel `x` and the one before it. */
static double crossing(const search *self, int x, int y)
{
    if (x == 0 || x == self->image.width) {
        return x;
    }
    const int before = contrast_at(self, x - 1, y);
    return x - 0.5 + (self->threshold - 0.5 - before) / (contrast_at(self, x, y) - before);
}

/* The start of a row's first long run and the end of its last. False if it has none. */
static bool find_ends(search *self, int y, int shortest, int ends[2])
{
    ends[0] = -1;
    int run = 0;
    for (int x = 0; x <= self->image.width; x++) {
        if (x < self->image.width && contrast_at(self, x, y) >= self->threshold) {
            run++;
            continue;
        }
        if (run >= shortest) {
            ends[0] = ends[0] < 0 ? x - run : ends[0];
            ends[1] = x;
        }
        self->longest_run = sfx_max(self->longest_run, run);
        run = 0;
    }
    return ends[0] >= 0;
}

/* Adds the outline's spots on some rows. Where the picture's own edge cuts it off is not one. */
static int trace(search *self, sfx_spot *spots, bool transposed)
{
    int count = 0;
    for (int index = 0; index < line_count(self->image.height); index++) {
        const int y = line_at(index, self->image.height);
        int ends[2];
        const bool found = find_ends(self, y, self->longest_run / SHORTEST_RUN + 1, ends);
        for (int i = 0; found && i < 2; i++) {
            if (0 < ends[i] && ends[i] < self->image.width) {
                const double x = crossing(self, ends[i], y);
                spots[count++] = transposed ? (sfx_spot){y + 0.5, x} : (sfx_spot){x, y + 0.5};
            }
        }
    }
    return count;
}

static sfx_image transposed(sfx_image image)
{
    sfx_image turned = image;
    turned.width = image.height;
    turned.height = image.width;
    turned.row_stride = image.pixel_stride;
    turned.pixel_stride = image.row_stride;
    return turned;
}

static bool fit_outline(search self, int threshold, sfx_circle *circle)
{
    const sfx_image image = self.image;
    self.threshold = threshold;
    for (int index = 0; index < line_count(image.height); index += 4) {
        int ends[2];
        (void)find_ends(&self, line_at(index, image.height), 1, ends);
    }
    sfx_spot spots[4 * LINES];
    int count = trace(&self, spots, false);
    self.image = transposed(image);
    count += trace(&self, spots + count, true);
    return sfx_fit_circle(spots, count, circle) &&
           circle->radius <= sfx_max(image.width, image.height);
}

static bool is_well_within(sfx_circle inner, sfx_circle outer)
{
    return hypot(inner.x - outer.x, inner.y - outer.y) < 0.02 * outer.radius + 0.5 &&
           outer.radius - inner.radius > 0.03 * outer.radius + 1 && 2 * inner.radius > outer.radius;
}

bool sfx_find_disc(sfx_image image, sfx_disc *disc)
{
    search self = {.image = image};
    const int contrast = find_surround(&self) ? usual_contrast(&self) : 0;
    /* A moon's seas, and its limb, are darker than most of it. */
    const int faint = self.from_alpha ? (contrast + 1) / 2 : contrast / 3;
    sfx_circle circle;
    if (!contrast || !fit_outline(self, faint, &circle)) {
        return false;
    }
    /* If the picture has a bright halo of its own, that was its outline. */
    const int strong = self.from_alpha ? contrast * 15 / 16 : contrast * 2 / 3;
    sfx_circle body;
    if (fit_outline(self, strong, &body) && is_well_within(body, circle)) {
        circle = body;
    }
    *disc = (sfx_disc){circle.x, circle.y, circle.radius, self.from_alpha};
    return true;
}
