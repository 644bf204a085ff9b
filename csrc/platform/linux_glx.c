/* Saving and restoring a neighbour's GLX context. */
#include "platform/linux_glx.h"

#include <stddef.h>

#include "platform/library.h"

static struct {
    bool found;
    void *(*get_context)(void);
    void *(*get_display)(void);
    unsigned long (*get_draw)(void);
    unsigned long (*get_read)(void);
    int (*make_current)(void *display, unsigned long draw, unsigned long read, void *context);
} glx;

static struct {
    void *context;
    void *display;
    unsigned long draw, read;
} neighbour;

static bool find_glx(void)
{
    void *library = sfx_library_if_loaded("libGLX.so.0");
    return library && sfx_library_find(&glx.get_context, library, "glXGetCurrentContext") &&
           sfx_library_find(&glx.get_display, library, "glXGetCurrentDisplay") &&
           sfx_library_find(&glx.get_draw, library, "glXGetCurrentDrawable") &&
           sfx_library_find(&glx.get_read, library, "glXGetCurrentReadDrawable") &&
           sfx_library_find(&glx.make_current, library, "glXMakeContextCurrent");
}

bool sfx_glx_set_aside(void)
{
    glx.found = glx.found || find_glx();
    neighbour.context = glx.found ? glx.get_context() : NULL;
    if (!neighbour.context) {
        return false;
    }
    neighbour.display = glx.get_display();
    neighbour.draw = glx.get_draw();
    neighbour.read = glx.get_read();
    return glx.make_current(neighbour.display, 0, 0, NULL);
}

void sfx_glx_put_back(void)
{
    if (neighbour.context) {
        glx.make_current(neighbour.display, neighbour.draw, neighbour.read, neighbour.context);
        neighbour.context = NULL;
    }
}
