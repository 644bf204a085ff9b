/* Shared libraries, found at run time so that importing needs none of them. Paths are bytes as
 * Python encodes them, which on Windows is UTF-8. */
#pragma once

#include <stdbool.h>

#include "status.h"

enum {
    SFX_PATH_SIZE = 4096
};

/* Loads a library without exposing its symbols. A failure carries the loader's reason and, unless
 * it is SFX_NOT_INSTALLED, what to do about it. */
sfx_status sfx_library_load(const char *name, void **library, char path[SFX_PATH_SIZE]);

/* The same, for a library that starts threads once. If it is loaded already, those may have stayed
 * behind in a process that forked us. Linux then loads a second instance, and macOS fails. */
sfx_status sfx_library_load_threaded(const char *name, void **library, char path[SFX_PATH_SIZE]);

/* Call in a forked child that inherited such a library. */
void sfx_library_abandon_threads(void);

/* The library if something in this process has loaded it already, or NULL. */
void *sfx_library_if_loaded(const char *name);

/* Stores a symbol's address in the function pointer at `slot`. False if there is no such symbol. */
bool sfx_library_find(void *slot, void *library, const char *symbol);
