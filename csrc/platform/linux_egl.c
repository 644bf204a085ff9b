/* Making an EGL context, and sharing a thread with other libraries' contexts. */
#include "platform/linux_egl.h"

#include <glad/egl.h>
#include <string.h>

#include "platform/glapi.h"
#include "platform/library.h"
#include "platform/linux_glx.h"

enum {
    MAX_DEVICES = 32
};

static struct {
    PFNEGLGETPROCADDRESSPROC GetProcAddress;
    PFNEGLQUERYDEVICESEXTPROC QueryDevicesEXT;
    PFNEGLQUERYDEVICESTRINGEXTPROC QueryDeviceStringEXT;
    PFNEGLGETPLATFORMDISPLAYPROC GetPlatformDisplay;
    PFNEGLINITIALIZEPROC Initialize;
    PFNEGLTERMINATEPROC Terminate;
    PFNEGLBINDAPIPROC BindAPI;
    PFNEGLQUERYAPIPROC QueryAPI;
    PFNEGLCREATECONTEXTPROC CreateContext;
    PFNEGLDESTROYCONTEXTPROC DestroyContext;
    PFNEGLMAKECURRENTPROC MakeCurrent;
    PFNEGLGETCURRENTCONTEXTPROC GetCurrentContext;
    PFNEGLGETCURRENTDISPLAYPROC GetCurrentDisplay;
    PFNEGLGETCURRENTSURFACEPROC GetCurrentSurface;
    PFNEGLGETERRORPROC GetError;
} egl;

typedef struct {
    EGLDisplay display;
    EGLSurface draw, read;
    EGLContext context;
} binding;

static binding ours;
static binding neighbour;

static bool find(void *slot, const char *function)
{
    const GLADapiproc address = egl.GetProcAddress(function);
    memcpy(slot, (const void *)&address, sizeof address);
    return address != NULL;
}

static bool find_functions(void *library)
{
#define FIND(name) find(&egl.name, "egl" #name)
    return sfx_library_find(&egl.GetProcAddress, library, "eglGetProcAddress") &&
           FIND(QueryDevicesEXT) && FIND(QueryDeviceStringEXT) && FIND(GetPlatformDisplay) &&
           FIND(Initialize) && FIND(Terminate) && FIND(BindAPI) && FIND(QueryAPI) &&
           FIND(CreateContext) && FIND(DestroyContext) && FIND(MakeCurrent) &&
           FIND(GetCurrentContext) && FIND(GetCurrentDisplay) && FIND(GetCurrentSurface) &&
           FIND(GetError);
#undef FIND
}

static bool is_software(EGLDeviceEXT device)
{
    const char *extensions = egl.QueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static bool create_context_on(EGLDeviceEXT device)
{
    /* EGL hands out one display for each set of arguments. Other libraries pass no attribute
     * list, so an empty one gets us a display that we can terminate without harming theirs. */
    static const EGLAttrib empty[] = {EGL_NONE};
    ours.display = egl.GetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, empty);
    if (!egl.Initialize(ours.display, NULL, NULL)) {
        return false;
    }
    /* clang-format off */
    static const EGLint attributes[] = {
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_NONE,
    };
    /* clang-format on */
    const EGLenum neighbours_api = egl.QueryAPI();
    egl.BindAPI(EGL_OPENGL_API);
    ours.context = egl.CreateContext(ours.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    egl.BindAPI(neighbours_api);
    if (!ours.context) {
        egl.Terminate(ours.display);
    }
    return ours.context != EGL_NO_CONTEXT;
}

static sfx_status open_device(bool software, const char **path)
{
    static char found[SFX_PATH_SIZE];
    void *library = NULL;
    SFX_TRY(sfx_library_load("libEGL.so.1", &library, found));
    *path = found;

    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!find_functions(library) || !egl.QueryDevicesEXT(MAX_DEVICES, devices, &count)) {
        count = 0;
    }
    for (EGLint i = 0; i < count; i++) {
        if (is_software(devices[i]) == software && create_context_on(devices[i])) {
            sfx_glapi_find();
            return SFX_OK;
        }
    }
    return sfx_fail(SFX_NOT_INSTALLED, "%s has no %s device with OpenGL 3.3", *path,
                    software ? "software" : "hardware");
}

static sfx_status open_software(const char **path)
{
    return sfx_advise_if_missing(
        open_device(true, path),
        "On Debian or Ubuntu: sudo apt install libegl1 libegl-mesa0 libgl1-mesa-dri");
}

static sfx_status open_hardware(const char **path)
{
    return sfx_advise_if_missing(
        open_device(false, path),
        "On Debian or Ubuntu: sudo apt install libegl1, and your GPU's driver");
}

static GLADapiproc lookup(const char *function)
{
    return egl.GetProcAddress(function);
}

static bool make_current(binding target)
{
    return egl.MakeCurrent(target.display, target.draw, target.read, target.context);
}

static void unbind(void)
{
    make_current(neighbour);
    sfx_glx_put_back();
    sfx_glapi_put_back();
}

static sfx_status bind(void)
{
    neighbour = (binding){.display = ours.display, .context = egl.GetCurrentContext()};
    if (neighbour.context) {
        neighbour.display = egl.GetCurrentDisplay();
        neighbour.draw = egl.GetCurrentSurface(EGL_DRAW);
        neighbour.read = egl.GetCurrentSurface(EGL_READ);
    } else {
        sfx_glapi_set_aside();
    }
    if (make_current(ours)) {
        return SFX_OK;
    }
    sfx_glapi_put_back();
    if (sfx_glx_set_aside() && make_current(ours)) {
        return SFX_OK;
    }
    const EGLint error = egl.GetError();
    unbind();
    return sfx_fail(SFX_NO_BACKEND, "eglMakeCurrent failed with error 0x%x", (unsigned)error);
}

static void close_before_fork(void)
{
    /* Destroying a context disturbs the thread's current one, so a neighbour's is set aside. */
    const bool bound = bind() == SFX_OK;
    if (bound) {
        make_current((binding){.display = ours.display});
    }
    egl.DestroyContext(ours.display, ours.context);
    egl.Terminate(ours.display);
    if (bound) {
        unbind();
    }
}

const sfx_backend sfx_software_egl_backend = {
    .name = "egl",
    .is_llvmpipe = true,
    .open = open_software,
    .lookup = lookup,
    .bind = bind,
    .unbind = unbind,
    .close_before_fork = close_before_fork,
};

const sfx_backend sfx_hardware_egl_backend = {
    .name = "gpu",
    .only_by_name = true,
    .open = open_hardware,
    .lookup = lookup,
    .bind = bind,
    .unbind = unbind,
    .close_before_fork = close_before_fork,
};
