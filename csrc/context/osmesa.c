/* The OSMesa back end. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "context/backend.h"
#include "context/glapi.h"
#include "platform/library.h"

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

static const char *library_path;

/* OSMesa starts its threads and reads its settings once. If it is loaded already, those threads may
 * have stayed behind in a process that forked us, so we take an instance of our own. */
static sfx_status load_fresh_instance(void **library)
{
    static const char name[] = "libOSMesa.so.8";
    void *loaded = sfx_library_if_loaded(name);
    if (loaded) {
        library_path = sfx_library_path(loaded);
        return sfx_library_load_copy(library_path, library);
    }
    SFX_TRY(sfx_library_load(name, library));
    library_path = sfx_library_path(*library);
    return SFX_OK;
}

static sfx_status open_osmesa(const char **path)
{
    void *library = NULL;
    SFX_TRY(load_fresh_instance(&library));
    if (!sfx_library_find(&osmesa.create_context, library, "OSMesaCreateContextAttribs") ||
        !sfx_library_find(&osmesa.make_current, library, "OSMesaMakeCurrent") ||
        !sfx_library_find(&osmesa.get_current_context, library, "OSMesaGetCurrentContext") ||
        !sfx_library_find(&osmesa.get_color_buffer, library, "OSMesaGetColorBuffer") ||
        !sfx_library_find(&osmesa.get_integer, library, "OSMesaGetIntegerv") ||
        !sfx_library_find(&osmesa.get_proc_address, library, "OSMesaGetProcAddress")) {
        return sfx_fail(SFX_NO_BACKEND, "%s", dlerror());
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
    return ours.context ? SFX_OK : sfx_fail(SFX_NO_BACKEND, "%s has no OpenGL 3.3", library_path);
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

/* OSMesa's own exit handler would wait for threads that exist only in the parent. Handlers run
 * newest first, so this one ends the child before that one is reached. */
static void exit_before_inherited_handlers(int status, void *unused)
{
    (void)unused;
    (void)fflush(NULL);
    _exit(status);
}

static void abandon_in_child(void)
{
    on_exit(exit_before_inherited_handlers, NULL);
}

const sfx_backend sfx_osmesa_backend = {
    .name = "osmesa",
    .install = "sudo apt install libosmesa6",
    .open = open_osmesa,
    .lookup = lookup,
    .bind = bind,
    .unbind = unbind,
    .abandon_in_child = abandon_in_child,
};
