/* The message that goes with a failed status. */
#include "status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[SFX_MESSAGE_SIZE];

sfx_status sfx_fail(sfx_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return status;
}

sfx_status sfx_advise_if_missing(sfx_status status, const char *advice)
{
    if (status == SFX_NOT_INSTALLED) {
        const size_t used = strlen(message);
        (void)snprintf(message + used, sizeof message - used, "\n    %s", advice);
    }
    return status;
}

const char *sfx_failure_message(void)
{
    return message;
}
