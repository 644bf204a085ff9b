/* EGL refuses a thread on which a window's GLX context is current. These functions borrow it. */
#pragma once

#include <stdbool.h>

/* Releases the thread's GLX context. False if it has none. */
bool sfx_glx_set_aside(void);

/* Undoes `sfx_glx_set_aside`, if it succeeded. */
void sfx_glx_put_back(void);
