/* Linux: the wheel's OSMesa or the system's, or else EGL. A forked child can render. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "platform/library.h"
#include "platform/linux_egl.h"
#include "platform/system.h"

/* The wheel is built with the headers of glibc 2.17, which predate memfd_create. */
#if !defined(SYS_memfd_create) && defined(__x86_64__)
#define SYS_memfd_create 319
#endif
enum {
    MEMFD_CLOSE_ON_EXEC = 1
};

const sfx_system_facts sfx_system = {
    .osmesa_name = "libOSMesa.so.8",
    .osmesa_advice = "On Debian or Ubuntu: sudo apt install libosmesa6",
    .backend_names = "osmesa, egl or gpu",
    .backends = {&sfx_software_egl_backend, &sfx_hardware_egl_backend},
};

/* setup.py defines this when it puts a Mesa in the wheel: its path from our own folder. */
#ifndef SFX_BUNDLED_OSMESA
#define SFX_BUNDLED_OSMESA ""
#endif

bool sfx_installed_osmesa(char path[SFX_PATH_SIZE])
{
    Dl_info self;
    if (!*SFX_BUNDLED_OSMESA || !dladdr(&sfx_system, &self)) {
        return false;
    }
    const char *slash = strrchr(self.dli_fname, '/');
    const int folder_length = slash ? (int)(slash + 1 - self.dli_fname) : 0;
    (void)snprintf(path, SFX_PATH_SIZE, "%.*s%s", folder_length, self.dli_fname,
                   SFX_BUNDLED_OSMESA);
    return true;
}

/* The loader's message starts with the file at fault: a path if it was found, or else a name. */
static const char *advice_for(const char *reason)
{
    if (strstr(reason, "version `")) {
        return "It is installed, but a library that it needs is too old. A conda environment or "
               "LD_LIBRARY_PATH may be hiding the system's newer one: update or remove that copy";
    }
    if (reason[0] != '/' && !strstr(reason, "ELF")) {
        return "It is installed, but a library that it needs is missing: install that one";
    }
    return "It is installed, but that file is damaged or made for another system: reinstall it, "
           "or take its folder out of LD_LIBRARY_PATH";
}

static void find_path(void *library, char path[SFX_PATH_SIZE])
{
    struct link_map *entry = NULL;
    const bool known = dlinfo(library, RTLD_DI_LINKMAP, (void *)&entry) == 0;
    (void)snprintf(path, SFX_PATH_SIZE, "%s", known ? entry->l_name : "");
}

sfx_status sfx_library_load(const char *name, void **library, char path[SFX_PATH_SIZE])
{
    *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (*library) {
        find_path(*library, path);
        return SFX_OK;
    }
    const char *reason = dlerror();
    const bool missing = strchr(name, '/')
                             ? access(name, F_OK) != 0
                             : strncmp(reason, name, strlen(name)) == 0 && !strstr(reason, "ELF");
    if (missing) {
        return sfx_fail(SFX_NOT_INSTALLED, "%s", reason);
    }
    return sfx_fail(SFX_NO_BACKEND, "%s\n    %s", reason, advice_for(reason));
}

static bool copy_file(const char *path, int destination)
{
    const int source = open(path, O_RDONLY | O_CLOEXEC);
    if (source < 0) {
        return false;
    }
    ssize_t sent = 1;
    while (sent > 0) {
        sent = sendfile(destination, source, NULL, INT_MAX);
    }
    close(source);
    return sent == 0;
}

/* Loads a second instance of a library, with global variables of its own. */
static sfx_status load_copy(const char *path, void **library)
{
    const int copy = (int)syscall(SYS_memfd_create, "spritefx-mesa", MEMFD_CLOSE_ON_EXEC);
    if (copy < 0 || !copy_file(path, copy)) {
        const sfx_status status =
            sfx_fail(SFX_NO_BACKEND, "cannot copy %s: %s", path, strerror(errno));
        if (copy >= 0) {
            close(copy);
        }
        return status;
    }
    /* The descriptor stays open: the loader knows a library by its name, so a later copy under
     * the same number would be taken for this one. */
    char name[32];
    (void)snprintf(name, sizeof name, "/proc/self/fd/%d", copy);
    *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!*library) {
        close(copy);
        return sfx_fail(SFX_NO_BACKEND,
                        "cannot load %s a second time: %s\n    That needs /proc. Without it, "
                        "start workers with the spawn method",
                        path, dlerror());
    }
    return SFX_OK;
}

sfx_status sfx_library_load_threaded(const char *name, void **library, char path[SFX_PATH_SIZE])
{
    void *loaded = sfx_library_if_loaded(name);
    if (!loaded) {
        return sfx_library_load(name, library, path);
    }
    find_path(loaded, path);
    return load_copy(path, library);
}

/* The library's own exit handler would wait for threads that exist only in the parent. Handlers run
 * newest first, so this one ends the child before that one is reached. */
static void exit_before_inherited_handlers(int status, void *unused)
{
    (void)unused;
    (void)fflush(NULL);
    _exit(status);
}

void sfx_library_abandon_threads(void)
{
    on_exit(exit_before_inherited_handlers, NULL);
}
