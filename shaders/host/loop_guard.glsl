// Ends loops that run too long. Every loop of the shader calls sfx_spent once a turn.

highp int sfx_turns = 0;
uniform highp int sfx_zero; // which the compiler cannot know

bool sfx_spent()
{
    return ++sfx_turns > SFX_LOOP_BUDGET;
}

// Older Mesa has a budget of its own, shared by neighbouring pixels. Once that is spent it ends
// every loop after one turn, without a word. A loop that should take two turns finds that out.
bool sfx_overran()
{
    highp int turns = 0;
    do {
        turns += turns + 1;
    } while (turns < sfx_zero + 2);
    return turns != 3 || sfx_turns > SFX_LOOP_BUDGET;
}
