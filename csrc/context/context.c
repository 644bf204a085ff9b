/* Choosing a back end, and sharing its context between threads and across forks. */
#include "context/context.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "context/backend.h"
#include "platform/environment.h"
#include "platform/memory.h"

/* Address space for LLVM's code and the stacks of Mesa's threads. */
static const size_t MESA_START_UP_MEMORY = (size_t)384 * SFX_MIB;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const sfx_backend *backend; /* NULL while there is no context */
static const char *library;
static unsigned generation;
static bool shut_down;

static sfx_status open_backend(const sfx_backend *candidate)
{
    SFX_TRY(candidate->open(&library));
    SFX_TRY(candidate->bind());
    const int version = gladLoadGL(candidate->lookup);
    candidate->unbind();
    if (version < GLAD_MAKE_VERSION(3, 3)) {
        return sfx_fail(SFX_NO_BACKEND, "%s has no OpenGL 3.3", library);
    }
    backend = candidate;
    generation++;
    return SFX_OK;
}

/* Settings meant for the desktop's own driver, such as WSL's GALLIUM_DRIVER=d3d12, would crash the
 * software one or change what it draws. */
static sfx_status open_with_our_settings(const sfx_backend *candidate)
{
    sfx_override settings[] = {
        {.name = "GALLIUM_DRIVER"},
        {.name = "MESA_LOADER_DRIVER_OVERRIDE"},
        {.name = "MESA_GL_VERSION_OVERRIDE"},
        {.name = "MESA_GLSL_VERSION_OVERRIDE"},
        /* Or llvmpipe would filter bytes in 8 bits, where GPUs keep the fractions. */
        {.name = "GALLIVM_PERF", .value = "no_aos_sampling"},
    };
    const size_t count = candidate->uses_hardware ? 0 : sizeof settings / sizeof *settings;
    for (size_t i = 0; i < count; i++) {
        sfx_override_begin(&settings[i]);
    }
    const sfx_status status = open_backend(candidate);
    for (size_t i = 0; i < count; i++) {
        sfx_override_end(&settings[i]);
    }
    return status;
}

static sfx_status open_context(void)
{
    static const sfx_backend *const candidates[] = {&sfx_osmesa_backend, &sfx_software_egl_backend,
                                                    &sfx_hardware_egl_backend};
    SFX_TRY(sfx_check_headroom(MESA_START_UP_MEMORY));
    const char *wanted = getenv("SPRITEFX_BACKEND");
    char reasons[SFX_MESSAGE_SIZE] = "";
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
        const sfx_backend *candidate = candidates[i];
        const bool eligible =
            wanted && *wanted ? strcmp(wanted, candidate->name) == 0 : !candidate->uses_hardware;
        if (!eligible) {
            continue;
        }
        const sfx_status status = open_with_our_settings(candidate);
        if (status == SFX_OK) {
            return SFX_OK;
        }
        const bool missing = status == SFX_NOT_INSTALLED;
        const size_t used = strlen(reasons);
        (void)snprintf(reasons + used, sizeof reasons - used, "\n  %s: %s%s%s", candidate->name,
                       sfx_failure_message(), missing ? "\n    On Debian or Ubuntu: " : "",
                       missing ? candidate->install : "");
    }
    if (!*reasons) {
        return sfx_fail(SFX_NO_BACKEND, "SPRITEFX_BACKEND must be osmesa, egl or gpu, not '%s'",
                        wanted);
    }
    return sfx_fail(SFX_NO_BACKEND, "cannot start OpenGL.%s", reasons);
}

static sfx_status bind_context(void)
{
    if (shut_down) {
        return sfx_fail(SFX_NO_BACKEND, "cannot render while the process is exiting");
    }
    if (!backend) {
        SFX_TRY(open_context());
    }
    return backend->bind();
}

sfx_status sfx_context_enter(void)
{
    pthread_mutex_lock(&lock);
    const sfx_status status = bind_context();
    if (status != SFX_OK) {
        pthread_mutex_unlock(&lock);
    }
    return status;
}

bool sfx_context_try_enter(void)
{
    if (pthread_mutex_trylock(&lock) != 0) {
        return false;
    }
    const bool entered = backend && bind_context() == SFX_OK;
    if (!entered) {
        pthread_mutex_unlock(&lock);
    }
    return entered;
}

void sfx_context_leave(void)
{
    backend->unbind();
    pthread_mutex_unlock(&lock);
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
    pthread_mutex_lock(&lock);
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
    pthread_mutex_unlock(&lock);
}

void sfx_context_shut_down(void)
{
    pthread_mutex_lock(&lock);
    shut_down = true;
    pthread_mutex_unlock(&lock);
}
