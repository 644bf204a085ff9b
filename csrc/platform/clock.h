/* Time, and letting other threads run. */
#pragma once

/* Seconds from some fixed moment. */
double sfx_now(void);

void sfx_yield(void);
