/* Finding an OSMesa, and making a context in it. */
#include "context/osmesa.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "platform/environment.h"
#include "platform/glapi.h"
#include "platform/library.h"
#include "platform/system.h"

/* OSMesa is not in the Khronos registry, so the little that we use of it is declared here. */
enum {
    OSMESA_FORMAT = 0x22,
    OSMESA_PROFILE = 0x33,
    OSMESA_COMPAT_PROFILE = 0x35,
    OSMESA_CONTEXT_MAJOR_VERSION = 0x36,
    OSMESA_CONTEXT_MINOR_VERSION = 0x37,
    OSMESA_TYPE = 0x23,
};

static struct {
    void *(*create_context)(const int *attributes, void *shared);
    GLboolean (*make_current)(void *context, void *buffer, GLenum type, int width, int height);
    void *(*get_current_context)(void);
    GLboolean (*get_color_buffer)(void *context, int *width, int *height, int *format, void **);
    void (*get_integer)(int name, int *value);
    GLADapiproc (*get_proc_address)(const char *function);
} osmesa;

typedef struct {
    void *context;
    void *buffer;
    int type, width, height;
} binding;

/* OSMesa insists on a buffer and keeps the pointer. We draw into framebuffer objects instead. */
static uint32_t unused_pixel;
static binding ours = {.buffer = &unused_pixel, .type = GL_UNSIGNED_BYTE, .width = 1, .height = 1};
static binding neighbour;

static char library_path[SFX_PATH_SIZE];

static bool named_by_user(char path[SFX_PATH_SIZE])
{
    char *value = sfx_variable_copy("SPRITEFX_OSMESA");
    (void)snprintf(path, SFX_PATH_SIZE, "%s", value ? value : "");
    free(value);
    return *path;
}

bool sfx_osmesa_is_supplied(void)
{
    char path[SFX_PATH_SIZE];
    return named_by_user(path) || sfx_installed_osmesa(path);
}

static sfx_status load(const char *name, void **library, const char *advice)
{
    return sfx_advise_if_missing(sfx_library_load_threaded(name, library, library_path), advice);
}

static sfx_status load_best(void **library)
{
    char path[SFX_PATH_SIZE];
    if (named_by_user(path)) {
        return load(path, library, "Set SPRITEFX_OSMESA to the library's full path, or unset it");
    }
    if (sfx_installed_osmesa(path)) {
        return load(path, library, "That file is part of spritefx: reinstall it");
    }
    if (sfx_system.osmesa_name) {
        return load(sfx_system.osmesa_name, library, sfx_system.osmesa_advice);
    }
    return sfx_fail(SFX_NOT_INSTALLED, "not installed\n    %s", sfx_system.osmesa_advice);
}

static sfx_status open_osmesa(const char **path)
{
    void *library = NULL;
    SFX_TRY(load_best(&library));
    if (!sfx_library_find(&osmesa.create_context, library, "OSMesaCreateContextAttribs") ||
        !sfx_library_find(&osmesa.make_current, library, "OSMesaMakeCurrent") ||
        !sfx_library_find(&osmesa.get_current_context, library, "OSMesaGetCurrentContext") ||
        !sfx_library_find(&osmesa.get_color_buffer, library, "OSMesaGetColorBuffer") ||
        !sfx_library_find(&osmesa.get_integer, library, "OSMesaGetIntegerv") ||
        !sfx_library_find(&osmesa.get_proc_address, library, "OSMesaGetProcAddress")) {
        return sfx_fail(SFX_NO_BACKEND, "%s is not OSMesa 11.2 or later\n    %s", library_path,
                        sfx_system.osmesa_advice);
    }
    sfx_glapi_find();

    /* clang-format off */
    static const int attributes[] = {
        OSMESA_FORMAT, GL_RGBA,
        OSMESA_PROFILE, OSMESA_COMPAT_PROFILE,
        OSMESA_CONTEXT_MAJOR_VERSION, 3,
        OSMESA_CONTEXT_MINOR_VERSION, 3,
        0,
    };
    /* clang-format on */
    sfx_glapi_set_aside();
    ours.context = osmesa.create_context(attributes, NULL);
    sfx_glapi_put_back();
    *path = library_path;
    if (!ours.context) {
        return sfx_fail(SFX_NO_BACKEND, "%s has no OpenGL 3.3\n    %s", library_path,
                        sfx_system.osmesa_advice);
    }
    return SFX_OK;
}

static GLADapiproc lookup(const char *function)
{
    return osmesa.get_proc_address(function);
}

static bool make_current(binding target)
{
    return osmesa.make_current(target.context, target.buffer, (GLenum)target.type, target.width,
                               target.height);
}

static void unbind(void)
{
    make_current(neighbour);
    sfx_glapi_put_back();
}

static sfx_status bind(void)
{
    sfx_glapi_set_aside();
    neighbour = (binding){.context = osmesa.get_current_context()};
    if (neighbour.context) {
        int format = 0;
        osmesa.get_color_buffer(neighbour.context, &neighbour.width, &neighbour.height, &format,
                                &neighbour.buffer);
        osmesa.get_integer(OSMESA_TYPE, &neighbour.type);
    }
    if (!make_current(ours)) {
        unbind();
        return sfx_fail(SFX_NO_BACKEND, "OSMesaMakeCurrent failed");
    }
    return SFX_OK;
}

const sfx_backend sfx_osmesa_backend = {
    .name = "osmesa",
    .is_llvmpipe = true,
    .open = open_osmesa,
    .lookup = lookup,
    .bind = bind,
    .unbind = unbind,
    .abandon_in_child = sfx_library_abandon_threads,
};
