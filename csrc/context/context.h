/* The process's one OpenGL context, and the lock that guards it and all drawing state.
 *
 * It is current only between `enter` and `leave`, so any thread may render, and other GL
 * libraries find their own context as they left it. Nothing may wait for Python's GIL in between.
 */
#pragma once

#include <stdbool.h>

#include "status.h"

/* Takes the lock and binds the context, opening it on first use. Holds neither on failure. */
sfx_status sfx_context_enter(void);

/* The same, but only if the context is open and nobody is using it. */
bool sfx_context_try_enter(void);

void sfx_context_leave(void);

/* Changes whenever a fork costs us the context. GL names of another generation mean nothing. */
unsigned sfx_context_generation(void);

typedef struct {
    char backend[16], library[1024], renderer[256], version[256], glsl_version[256];
} sfx_context_info;

sfx_status sfx_context_describe(sfx_context_info *info);

/* Call these around a fork. The first waits for a render in progress. */
void sfx_context_before_fork(void);
void sfx_context_after_fork(bool in_child);

/* Waits for a render in progress and refuses later ones, so that Mesa can exit in peace. */
void sfx_context_shut_down(void);
