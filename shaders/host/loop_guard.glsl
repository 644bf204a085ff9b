// Ends loops that run too long. Every loop of the shader calls sfx_spent once a turn.

highp int sfx_turns = 0;
uniform highp int sfx_zero; // which the compiler cannot know

bool sfx_spent()
{
    return ++sfx_turns > SFX_LOOP_BUDGET;
}

bool sfx_overran()
{
    // Older Mesa allows 65,535 turns, which neighbouring pixels share, so that they can run out
    // while each is within a large budget. It then ends every loop after one turn, without a word.
    // A loop that should take four turns finds that out, even if the compiler peels off the first.
    highp int probe = 0;
    do {
        probe += probe + 1;
    } while (probe < sfx_zero + 8);
    return probe != 15 || sfx_turns > SFX_LOOP_BUDGET;
}
