/* What the context needs from a way of getting OpenGL. Every call is made under its lock. */
#pragma once

#include <glad/gl.h>
#include <stdbool.h>

#include "status.h"

typedef struct {
    const char *name;    /* as SPRITEFX_BACKEND spells it */
    const char *install; /* how a user gets it */
    bool uses_hardware;

    /* Creates a compatibility context of OpenGL 3.3 or later, and names the file it came from. */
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

extern const sfx_backend sfx_osmesa_backend;
extern const sfx_backend sfx_software_egl_backend;
extern const sfx_backend sfx_hardware_egl_backend;
