/* Trying each back end that SPRITEFX_BACKEND allows, until one opens. */
#include "context/start.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "context/osmesa.h"
#include "platform/environment.h"
#include "platform/memory.h"
#include "platform/system.h"

/* Address space for LLVM's code and the stacks of Mesa's threads. */
static const size_t MESA_START_UP_MEMORY = (size_t)384 * SFX_MIB;

static sfx_status open_backend(const sfx_backend *candidate, const char **library)
{
    SFX_TRY(candidate->open(library));
    SFX_TRY(candidate->bind());
    const int version = gladLoadGL(candidate->lookup);
    candidate->unbind();
    if (version < GLAD_MAKE_VERSION(3, 3)) {
        return sfx_fail(SFX_NO_BACKEND, "%s has no OpenGL 3.3", *library);
    }
    return SFX_OK;
}

/* Settings meant for the desktop's own driver, such as WSL's GALLIUM_DRIVER=d3d12, would crash the
 * software one or change what it draws. */
static sfx_status open_with_our_settings(const sfx_backend *candidate, const char **library)
{
    struct {
        const char *name, *value;
        char *earlier;
    } settings[] = {
        {.name = "GALLIUM_DRIVER"},
        {.name = "MESA_LOADER_DRIVER_OVERRIDE"},
        {.name = "MESA_GL_VERSION_OVERRIDE"},
        {.name = "MESA_GLSL_VERSION_OVERRIDE"},
        /* Or llvmpipe would filter bytes in 8 bits, where GPUs keep the fractions. */
        {.name = "GALLIVM_PERF", .value = "no_aos_sampling"},
    };
    const size_t count = candidate->is_llvmpipe ? sizeof settings / sizeof *settings : 0;
    for (size_t i = 0; i < count; i++) {
        settings[i].earlier = sfx_variable_copy(settings[i].name);
        sfx_variable_set(settings[i].name, settings[i].value);
    }
    const sfx_status status = open_backend(candidate, library);
    for (size_t i = 0; i < count; i++) {
        sfx_variable_set(settings[i].name, settings[i].earlier);
        free(settings[i].earlier);
    }
    return status;
}

/* An empty `wanted` allows the usual ones. */
static sfx_status open_first(const char *wanted, const sfx_backend **backend, const char **library)
{
    char reasons[SFX_MESSAGE_SIZE] = "";
    const sfx_backend *const *rest = sfx_system.backends;
    for (const sfx_backend *candidate = &sfx_osmesa_backend; candidate; candidate = *rest++) {
        if (*wanted ? strcmp(wanted, candidate->name) != 0 : candidate->only_by_name) {
            continue;
        }
        if (open_with_our_settings(candidate, library) == SFX_OK) {
            *backend = candidate;
            return SFX_OK;
        }
        const size_t used = strlen(reasons);
        (void)snprintf(reasons + used, sizeof reasons - used, "\n  %s: %s", candidate->name,
                       sfx_failure_message());
        /* Baselines were drawn by that one, so another renderer must not slip into its place. */
        if (candidate == &sfx_osmesa_backend && sfx_osmesa_is_supplied()) {
            break;
        }
    }
    if (!*reasons) {
        return sfx_fail(SFX_NO_BACKEND, "SPRITEFX_BACKEND must be %s, not '%s'",
                        sfx_system.backend_names, wanted);
    }
    return sfx_fail(SFX_NO_BACKEND, "cannot start OpenGL.%s", reasons);
}

sfx_status sfx_start_opengl(const sfx_backend **backend, const char **library)
{
    SFX_TRY(sfx_check_headroom(MESA_START_UP_MEMORY));
    char *wanted = sfx_variable_copy("SPRITEFX_BACKEND");
    const sfx_status status = open_first(wanted ? wanted : "", backend, library);
    free(wanted);
    return status;
}
