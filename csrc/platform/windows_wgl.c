/* Making a WGL context on a window that is never shown. */
#include <windows.h> /* first, or the GL loader would define its macros differently */

#include "platform/windows_wgl.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "platform/library.h"

static const char ADVICE[] = "Install the driver from your graphics card's maker. A virtual "
                             "machine, a service or a CI runner often has none: use OSMesa there";

static struct {
    void *library;
    HGLRC(WINAPI *CreateContext)(HDC);
    BOOL(WINAPI *MakeCurrent)(HDC, HGLRC);
    HGLRC(WINAPI *GetCurrentContext)(void);
    HDC(WINAPI *GetCurrentDC)(void);
    GLADapiproc(WINAPI *GetProcAddress)(const char *);
    PFNGLGETSTRINGPROC GetString;
} wgl;

typedef struct {
    HDC surface;
    HGLRC context;
} binding;

static binding ours;
static binding neighbour;

static bool find_functions(void)
{
#define FIND(name) sfx_library_find(&wgl.name, wgl.library, "wgl" #name)
    return FIND(CreateContext) && FIND(MakeCurrent) && FIND(GetCurrentContext) &&
           FIND(GetCurrentDC) && FIND(GetProcAddress) &&
           sfx_library_find(&wgl.GetString, wgl.library, "glGetString");
#undef FIND
}

static LRESULT CALLBACK answer(HWND window, UINT message, WPARAM first, LPARAM second)
{
    return message == WM_CLOSE ? 0 : DefWindowProcW(window, message, first, second);
}

static HDC create_surface(void)
{
    const WNDCLASSW kind = {
        .style = CS_OWNDC,
        .lpfnWndProc = answer,
        .hInstance = GetModuleHandleW(NULL),
        .lpszClassName = L"spritefx",
    };
    RegisterClassW(&kind); /* a second attempt finds it registered */
    HWND window = CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL,
                                  kind.hInstance, NULL);
    HDC surface = window ? GetDC(window) : NULL;
    const PIXELFORMATDESCRIPTOR format = {
        .nSize = sizeof format,
        .nVersion = 1,
        .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
        .iPixelType = PFD_TYPE_RGBA,
        .cColorBits = 32,
    };
    const bool usable =
        surface && SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format);
    return usable ? surface : NULL;
}

/* A window dies with the thread that made it, and one that answers no messages stalls every
 * program that broadcasts one. So it has a thread of its own. */
static DWORD WINAPI keep_window(void *ready)
{
    HDC surface = create_surface();
    ours.surface = surface;
    SetEvent(ready);
    MSG message;
    while (surface && GetMessageW(&message, NULL, 0, 0) > 0) {
        DispatchMessageW(&message);
    }
    return 0;
}

static void start_window(void)
{
    HANDLE ready = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (!ready) {
        return;
    }
    HANDLE thread = CreateThread(NULL, 0, keep_window, ready, 0, NULL);
    if (thread) {
        WaitForSingleObject(ready, INFINITE);
        CloseHandle(thread);
    }
    CloseHandle(ready);
}

static void leave_context(void)
{
    wgl.MakeCurrent(neighbour.surface, neighbour.context);
}

static sfx_status enter_context(void)
{
    neighbour = (binding){.surface = wgl.GetCurrentDC(), .context = wgl.GetCurrentContext()};
    if (wgl.MakeCurrent(ours.surface, ours.context)) {
        return SFX_OK;
    }
    const DWORD error = GetLastError();
    leave_context();
    return sfx_fail(SFX_NO_BACKEND,
                    "wglMakeCurrent failed with error 0x%lx. If the graphics driver was reset or "
                    "changed, start Python again",
                    error);
}

static sfx_status check_driver(bool must_be_hardware)
{
    const char *renderer = (const char *)wgl.GetString(GL_RENDERER);
    const char *version = (const char *)wgl.GetString(GL_VERSION);
    if (!renderer || !version) {
        return sfx_fail(SFX_NOT_INSTALLED, "the graphics driver does not answer");
    }
    char *rest = NULL;
    const long major = strtol(version, &rest, 10);
    const long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    if (GLAD_MAKE_VERSION(major, minor) < GLAD_MAKE_VERSION(3, 3)) {
        return sfx_fail(SFX_NOT_INSTALLED, "the graphics driver, %s, has OpenGL %ld.%ld, not 3.3",
                        renderer, major, minor);
    }
    const bool is_software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") ||
                             strstr(renderer, "Microsoft Basic Render");
    if (must_be_hardware && is_software) {
        return sfx_fail(SFX_NOT_INSTALLED, "there is no hardware device, only %s", renderer);
    }
    return SFX_OK;
}

/* The plain call gives the newest compatibility context that the driver has. */
static sfx_status create_context(bool must_be_hardware, const char **path)
{
    static char found[SFX_PATH_SIZE];
    SFX_TRY(sfx_library_load("opengl32.dll", &wgl.library, found));
    *path = found;
    if (!find_functions()) {
        return sfx_fail(SFX_NOT_INSTALLED, "%s lacks WGL", found);
    }
    if (!ours.surface) {
        start_window();
    }
    if (ours.surface && !ours.context) {
        ours.context = wgl.CreateContext(ours.surface);
    }
    if (!ours.context) {
        return sfx_fail(SFX_NOT_INSTALLED, "Windows gives this process no OpenGL context");
    }
    SFX_TRY(enter_context());
    const sfx_status status = check_driver(must_be_hardware);
    leave_context();
    return status;
}

static sfx_status open_any(const char **path)
{
    return sfx_advise_if_missing(create_context(false, path), ADVICE);
}

static sfx_status open_hardware(const char **path)
{
    return sfx_advise_if_missing(create_context(true, path), ADVICE);
}

/* The driver knows only what is newer than OpenGL 1.1. Some say so with -1, 1, 2 or 3, not NULL. */
static GLADapiproc lookup(const char *function)
{
    GLADapiproc address = wgl.GetProcAddress(function);
    if (-1 <= (intptr_t)address && (intptr_t)address <= 3) {
        sfx_library_find((void *)&address, wgl.library, function);
    }
    return address;
}

const sfx_backend sfx_wgl_backend = {
    .name = "wgl",
    .open = open_any,
    .lookup = lookup,
    .bind = enter_context,
    .unbind = leave_context,
};

const sfx_backend sfx_hardware_wgl_backend = {
    .name = "gpu",
    .only_by_name = true,
    .open = open_hardware,
    .lookup = lookup,
    .bind = enter_context,
    .unbind = leave_context,
};
