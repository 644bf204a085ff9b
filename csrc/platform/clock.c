/* The clock on POSIX. */
#include "platform/clock.h"

#include <sched.h>
#include <time.h>

double sfx_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void sfx_yield(void)
{
    sched_yield();
}
