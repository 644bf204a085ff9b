/* Where this operating system keeps OpenGL.
 *
 * The headers in this folder are the same everywhere. linux.c, macos.c and windows.c implement
 * them, the first two with posix.c. A file whose name starts with a system's is built only there.
 */
#pragma once

#include <stdbool.h>

#include "platform/backend.h"
#include "platform/library.h"

typedef struct {
    const char *osmesa_name;        /* by which the loader finds the system's OSMesa, or NULL */
    const char *osmesa_advice;      /* how a user gets one */
    const char *backend_names;      /* all that SPRITEFX_BACKEND may be, in words */
    const sfx_backend *backends[3]; /* what there is besides OSMesa, best first, then NULL */
} sfx_system_facts;

extern const sfx_system_facts sfx_system;

/* The OSMesa that was installed for us, by the wheel or by conda. False if there is none. */
bool sfx_installed_osmesa(char path[SFX_PATH_SIZE]);
