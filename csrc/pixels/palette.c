/* Splits the colours into groups, always cutting the most varied group at its mean. */
#include "pixels/palette.h"

#include <math.h>
#include <stdlib.h>

enum {
    RECENT_BITS = 12
};

static const uint32_t UNWANTED = UINT32_MAX;

/* Some pixels of one colour. A colour may have several tallies, which end up in one group. */
typedef struct {
    uint32_t color, pixels, number;
} tally;

typedef struct {
    tally *first, *end;
    double mean[3];
    double spread; /* the squared error along `widest`, the channel that has the most */
    int widest;
} group;

static group measure(tally *first, tally *end)
{
    uint64_t pixels = 0;
    uint64_t sums[3] = {0};
    uint64_t squares[3] = {0};
    uint32_t differing = 0;
    for (const tally *each = first; each < end; each++) {
        pixels += each->pixels;
        differing |= each->color ^ first->color;
        for (int channel = 0; channel < 3; channel++) {
            const uint64_t level = sfx_channel(each->color, channel);
            sums[channel] += level * each->pixels;
            squares[channel] += level * level * each->pixels;
        }
    }
    group found = {.first = first, .end = end};
    for (int channel = 0; pixels && channel < 3; channel++) {
        found.mean[channel] = (double)sums[channel] / (double)pixels;
        const double spread =
            (double)squares[channel] - found.mean[channel] * (double)sums[channel];
        if (sfx_channel(differing, channel) && spread > found.spread) {
            found.spread = spread;
            found.widest = channel;
        }
    }
    return found;
}

/* Leaves the lower part in `whole`, and returns the upper. */
static group split(group *whole)
{
    const uint32_t cut = (uint32_t)whole->mean[whole->widest];
    tally *middle = whole->first;
    for (tally *each = whole->first; each < whole->end; each++) {
        const tally moved = *each; /* swapping either way spares the CPU a branch to mispredict */
        *each = *middle;
        *middle = moved;
        middle += sfx_channel(moved.color, whole->widest) <= cut;
    }
    const group upper = measure(middle, whole->end);
    *whole = measure(whole->first, middle);
    return upper;
}

static int make_groups(group *groups, int most, tally *first, tally *end)
{
    groups[0] = measure(first, end);
    int count = 1;
    for (; count < most; count++) {
        group *worst = groups;
        for (group *each = groups; each < groups + count; each++) {
            worst = each->spread > worst->spread ? each : worst;
        }
        if (worst->spread == 0) {
            break;
        }
        groups[count] = split(worst);
    }
    return count;
}

/* Notes each pixel's tally in `numbers`, and returns how many tallies there are. */
static uint32_t count_colors(const sfx_pixel *pixels, const uint8_t *wanted, size_t count,
                             tally *tallies, uint32_t *numbers)
{
    uint32_t recent[1 << RECENT_BITS] = {0}; /* by a colour's hash, its latest tally */
    uint32_t made = 0;
    for (size_t i = 0; i < count; i++) {
        if (!wanted[i]) {
            numbers[i] = UNWANTED;
            continue;
        }
        const uint32_t color = pixels[i] & ~SFX_OPAQUE;
        uint32_t *latest = &recent[(color * 0x9E3779B1U) >> (32 - RECENT_BITS)];
        if (made == 0 || tallies[*latest].color != color) {
            tallies[made] = (tally){.color = color, .number = made};
            *latest = made++;
        }
        tallies[*latest].pixels++;
        numbers[i] = *latest;
    }
    return made;
}

static void assign(const sfx_pixel *pixels, const uint8_t *wanted, size_t count, tally *tallies,
                   uint32_t *numbers, uint8_t *index_of, uint8_t *indexes, sfx_palette *palette)
{
    const uint32_t made = count_colors(pixels, wanted, count, tallies, numbers);
    group groups[SFX_PALETTE_SIZE];
    const int group_count = make_groups(groups, palette->size, tallies, tallies + made);
    for (int index = 0; index < group_count; index++) {
        for (int channel = 0; channel < 3; channel++) {
            palette->colors[index][channel] = (uint8_t)lround(groups[index].mean[channel]);
        }
        for (const tally *each = groups[index].first; each < groups[index].end; each++) {
            index_of[each->number] = (uint8_t)index;
        }
    }
    for (size_t i = 0; i < count; i++) {
        indexes[i] = numbers[i] == UNWANTED ? SFX_PALETTE_SIZE - 1 : index_of[numbers[i]];
    }
}

bool sfx_quantize(const sfx_pixel *pixels, const uint8_t *wanted, size_t count, uint8_t *indexes,
                  sfx_palette *palette)
{
    tally *tallies = malloc(count * sizeof *tallies);
    uint32_t *numbers = malloc(count * sizeof *numbers);
    uint8_t *index_of = calloc(count, 1);
    const bool allocated = tallies && numbers && index_of;
    if (allocated) {
        assign(pixels, wanted, count, tallies, numbers, index_of, indexes, palette);
    }
    free(tallies);
    free(numbers);
    free(index_of);
    return allocated;
}
