/* Sharing the context between threads and across forks. */
#include "context/context.h"

#include <stdio.h>

#include "context/start.h"
#include "platform/lock.h"

static const sfx_backend *backend; /* NULL while there is no context */
static const char *library;
static unsigned generation;
static bool shut_down;

static sfx_status bind_context(void)
{
    if (shut_down) {
        return sfx_fail(SFX_NO_BACKEND, "cannot render while the process is exiting");
    }
    if (!backend) {
        SFX_TRY(sfx_start_opengl(&backend, &library));
        generation++;
    }
    return backend->bind();
}

sfx_status sfx_context_enter(void)
{
    sfx_lock();
    const sfx_status status = bind_context();
    if (status != SFX_OK) {
        sfx_unlock();
    }
    return status;
}

bool sfx_context_try_enter(void)
{
    if (!sfx_try_lock()) {
        return false;
    }
    const bool entered = backend && bind_context() == SFX_OK;
    if (!entered) {
        sfx_unlock();
    }
    return entered;
}

void sfx_context_leave(void)
{
    backend->unbind();
    sfx_unlock();
}

unsigned sfx_context_generation(void)
{
    return generation;
}

sfx_status sfx_context_describe(sfx_context_info *info)
{
    SFX_TRY(sfx_context_enter());
#define COPY(field, text)                                                                          \
    (void)snprintf(info->field, sizeof info->field, "%s", (const char *)(text))
    COPY(backend, backend->name);
    COPY(library, library);
    COPY(renderer, glGetString(GL_RENDERER));
    COPY(version, glGetString(GL_VERSION));
    COPY(glsl_version, glGetString(GL_SHADING_LANGUAGE_VERSION));
#undef COPY
    sfx_context_leave();
    return SFX_OK;
}

void sfx_context_before_fork(void)
{
    sfx_lock();
    if (backend && backend->close_before_fork) {
        backend->close_before_fork();
        backend = NULL;
    }
}

void sfx_context_after_fork(bool in_child)
{
    if (in_child && backend) {
        backend->abandon_in_child();
        backend = NULL;
    }
    sfx_unlock();
}

void sfx_context_shut_down(void)
{
    sfx_lock();
    shut_down = true;
    sfx_unlock();
}
