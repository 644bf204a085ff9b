/* The process's one lock. It is not recursive. */
#pragma once

#include <stdbool.h>

void sfx_lock(void);

/* False, at once, if it is held. */
bool sfx_try_lock(void);

void sfx_unlock(void);
