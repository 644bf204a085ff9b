/* Saving and restoring libglapi's current context. */
#include "platform/glapi.h"

#include <stddef.h>

#include "platform/library.h"

static struct {
    bool found;
    void *(*get_context)(void);
    void *(*get_dispatch)(void);
    void (*set_context)(void *);
    void (*set_dispatch)(void *);
} glapi;

static struct {
    void *context;
    void *dispatch;
} neighbour;

void sfx_glapi_find(void)
{
    void *library = sfx_library_if_loaded("libglapi.so.0");
    glapi.found = library && sfx_library_find(&glapi.get_context, library, "_glapi_get_context") &&
                  sfx_library_find(&glapi.get_dispatch, library, "_glapi_get_dispatch") &&
                  sfx_library_find(&glapi.set_context, library, "_glapi_set_context") &&
                  sfx_library_find(&glapi.set_dispatch, library, "_glapi_set_dispatch");
}

void sfx_glapi_set_aside(void)
{
    if (glapi.found) {
        neighbour.context = glapi.get_context();
        neighbour.dispatch = glapi.get_dispatch();
        glapi.set_context(NULL);
    }
}

void sfx_glapi_put_back(void)
{
    if (neighbour.context) {
        glapi.set_context(neighbour.context);
        glapi.set_dispatch(neighbour.dispatch);
        neighbour.context = NULL;
    }
}
