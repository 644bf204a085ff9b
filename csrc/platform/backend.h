/* What the context needs from a way of getting OpenGL. Every call is made under its lock. */
#pragma once

#include <glad/gl.h>
#include <stdbool.h>

#include "status.h"

typedef struct {
    const char *name;  /* as SPRITEFX_BACKEND spells it */
    bool only_by_name; /* never tried unless SPRITEFX_BACKEND asks for it */
    bool is_llvmpipe;

    /* Creates a compatibility context of OpenGL 3.3 or later, and names the file it came from. A
     * failure's message ends with what to do about it. */
    sfx_status (*open)(const char **library);
    GLADapiproc (*lookup)(const char *function);

    /* `bind` sets aside whatever context the thread had, and `unbind` puts it back. */
    sfx_status (*bind)(void);
    void (*unbind)(void);

    /* Mesa's worker threads do not survive a fork. A back end either closes before it... */
    void (*close_before_fork)(void);
    /* ...or leaves the parent alone, and makes the child's next `open` start afresh. */
    void (*abandon_in_child)(void);
} sfx_backend;
