/* Shared libraries, found at run time so that importing needs none of them. */
#pragma once

#include <dlfcn.h>
#include <stdbool.h>

#include "status.h"

/* Loads a library without exposing its symbols. A failure carries the loader's reason and, unless
 * it is SFX_NOT_INSTALLED, what to do about it. */
sfx_status sfx_library_load(const char *name, void **library);

/* The library if something in this process has loaded it already, or NULL. */
void *sfx_library_if_loaded(const char *name);

/* The file that a library was loaded from. */
const char *sfx_library_path(void *library);

/* Loads a second instance of a library, with global variables of its own. */
sfx_status sfx_library_load_copy(const char *path, void **library);

/* Stores a symbol's address in the function pointer at `slot`. False if there is no such symbol. */
bool sfx_library_find(void *slot, void *library, const char *symbol);
