/* macOS: OSMesa from conda-forge. Apple's own OpenGL has no compatibility profile beyond 2.1. */
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "platform/library.h"
#include "platform/system.h"

const sfx_system_facts sfx_system = {
    .osmesa_advice = "In a conda environment: conda install -c conda-forge mesalib=25.0.5. With "
                     "another Python, also set SPRITEFX_OSMESA to its lib/libOSMesa.8.dylib",
    .backend_names = "osmesa",
};

/* Python is PREFIX/bin/python, to which a virtual environment's is a link. */
bool sfx_installed_osmesa(char path[SFX_PATH_SIZE])
{
    char started[SFX_PATH_SIZE];
    char python[SFX_PATH_SIZE];
    uint32_t size = sizeof started;
    if (_NSGetExecutablePath(started, &size) != 0 || !realpath(started, python)) {
        return false;
    }
    const int folder_length = (int)(strrchr(python, '/') - python);
    (void)snprintf(path, SFX_PATH_SIZE, "%.*s/../lib/libOSMesa.8.dylib", folder_length, python);
    return access(path, F_OK) == 0;
}

sfx_status sfx_library_load(const char *name, void **library, char path[SFX_PATH_SIZE])
{
    (void)snprintf(path, SFX_PATH_SIZE, "%s", name);
    *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (*library) {
        return SFX_OK;
    }
    if (access(name, F_OK) != 0) {
        return sfx_fail(SFX_NOT_INSTALLED, "there is no file %s", name);
    }
    return sfx_fail(SFX_NO_BACKEND,
                    "%s\n    It is installed, but is damaged, lacks a library that it needs, or is "
                    "not for the same processor as this Python: reinstall it",
                    dlerror());
}

static bool threads_abandoned;

sfx_status sfx_library_load_threaded(const char *name, void **library, char path[SFX_PATH_SIZE])
{
    if (threads_abandoned) {
        return sfx_fail(SFX_NO_BACKEND,
                        "this process was forked from one that had rendered\n    On macOS, start "
                        "workers with the spawn method, which is Python's default");
    }
    return sfx_library_load(name, library, path);
}

void sfx_library_abandon_threads(void)
{
    threads_abandoned = true;
}
