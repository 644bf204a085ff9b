/* Environment variables on POSIX. */
#include "platform/environment.h"

#include <stdlib.h>
#include <string.h>

static void set(const char *name, const char *value)
{
    if (value) {
        setenv(name, value, 1);
    } else {
        unsetenv(name);
    }
}

void sfx_override_begin(sfx_override *override)
{
    const char *earlier = getenv(override->name);
    override->earlier = earlier ? strdup(earlier) : NULL;
    set(override->name, override->value);
}

void sfx_override_end(sfx_override *override)
{
    set(override->name, override->earlier);
    free(override->earlier);
    override->earlier = NULL;
}
