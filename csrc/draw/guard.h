/* Watching a shader whose loops may never end.
 *
 * Each pixel has a budget of turns, after which its loops are cut short. It reports how many it
 * took in the target's side channel, outside the picture. The smaller the budget, the more pixels
 * can be handed to Mesa at once, so it follows what the pixels need. */
#pragma once

#include "gl/target.h"

enum {
    SFX_MAX_LOOP_TURNS = 65000, /* under the 65,535 at which older Mesa ends loops in silence */
    SFX_TURNS_A_LEVEL = 256,    /* in the side channel, whose last level means an overrun */
};

/* Lets the bound target take reports. Call it once the blend is set. */
sfx_status sfx_guard_begin(sfx_target *target);

/* Waits for drawing to end, and raises `*most_turns` to about the most that a pixel of `area`
 * took. If one overran, that is over SFX_MAX_LOOP_TURNS. */
void sfx_guard_end(sfx_rect area, int *most_turns);

/* For the next frame, after one that did not overrun. */
int sfx_guard_budget_for(int most_turns);
