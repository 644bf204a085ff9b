/* A second pair of hands, for a moment. */
#pragma once

typedef struct {
    void (*work)(void *context, int worker);
    void *context;
} sfx_task;

/* Calls `work(context, 0)` on this thread and `work(context, 1)` on a new one, and waits for both.
 * If no thread can be had, only the first call is made, so the two must share out the work. */
void sfx_work_in_pair(sfx_task task);
