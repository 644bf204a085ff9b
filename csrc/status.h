/* How the core reports failure: a status code, and a message kept for the calling thread. */
#pragma once

typedef enum {
    SFX_OK,
    SFX_NO_BACKEND,
    SFX_NOT_INSTALLED, /* never leaves the context's own code */
    SFX_NO_MEMORY,
    SFX_BAD_VERTEX_SHADER,
    SFX_BAD_FRAGMENT_SHADER,
    SFX_BAD_LINK,
    SFX_LOOP_OVERRUN,
} sfx_status;

enum {
    SFX_MESSAGE_SIZE = 4096
};

/* Keeps the message and returns `status`, so that a failure is one statement. */
__attribute__((format(printf, 2, 3))) sfx_status sfx_fail(sfx_status status, const char *format,
                                                          ...);

/* Adds a line of advice to the message if `status` is SFX_NOT_INSTALLED, and returns `status`. */
sfx_status sfx_advise_if_missing(sfx_status status, const char *advice);

/* The message of this thread's latest failure. */
const char *sfx_failure_message(void);

/* Passes a failure on to the caller. Only for functions that have nothing to clean up. */
#define SFX_TRY(call)                                                                              \
    do {                                                                                           \
        const sfx_status tried = (call);                                                           \
        if (tried != SFX_OK) {                                                                     \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)
