/* Loading shared libraries on Linux. */
#include "platform/library.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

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

sfx_status sfx_library_load(const char *name, void **library)
{
    *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (*library) {
        return SFX_OK;
    }
    const char *reason = dlerror();
    if (strncmp(reason, name, strlen(name)) == 0 && !strstr(reason, "ELF")) {
        return sfx_fail(SFX_NOT_INSTALLED, "%s", reason);
    }
    return sfx_fail(SFX_NO_BACKEND, "%s\n    %s", reason, advice_for(reason));
}

void *sfx_library_if_loaded(const char *name)
{
    return dlopen(name, RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
}

const char *sfx_library_path(void *library)
{
    struct link_map *entry = NULL;
    return dlinfo(library, RTLD_DI_LINKMAP, (void *)&entry) == 0 ? entry->l_name : "";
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

sfx_status sfx_library_load_copy(const char *path, void **library)
{
    const int copy = memfd_create("spritefx-mesa", MFD_CLOEXEC);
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
    return sfx_library_load(name, library);
}

bool sfx_library_find(void *slot, void *library, const char *symbol)
{
    const void *address = dlsym(library, symbol);
    memcpy(slot, (const void *)&address, sizeof address);
    return address != NULL;
}
